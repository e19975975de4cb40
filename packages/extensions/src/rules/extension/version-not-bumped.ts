import {
  asArray,
  asObject,
  groupBy,
  toPointer,
  type Change,
  type ExtensionFile,
} from '@mcpward/model';
import { folderOfSource, foldersOf, ownerOf } from '../../capture/layout';
import type { Path } from '../../read/place';
import { extensionRule } from '../define';

/** Where a plugin's version is declared. */
interface Declaration {
  folder: string;
  version: string;
  file: ExtensionFile;
  path: Path;
  /** That of the change which a new version is. */
  pointer: string;
}

const NAMED = 3;

export const versionNotBumped = extensionRule({
  id: 'extension/version-not-bumped',
  severity: 'error',
  owasp: 'MCP04:2025',
  summary: "A plugin's version changes whenever its content does.",
  help:
    'Clients update a plugin only when its version changes, so two users can hold different files ' +
    'under one version. If the plugin is yours, raise the version, or remove it so that the commit counts.',
  check({ files, changes, fault }) {
    if (changes.length === 0) return;
    const declarations = declarationsIn(files);
    const plugins = new Set([
      ...files.map(({ plugin }) => plugin),
      ...declarations.map(({ folder }) => folder),
    ]);
    const pluginOf = ({ subject }: Change): string | undefined =>
      foldersOf(subject.name).find((folder) => plugins.has(folder));
    const content = changes.filter(
      (change) =>
        change.class !== 'metadata_changed' &&
        change.subject.kind === 'file' &&
        !/^\.\.\/|marketplace\.json$/.test(change.subject.name),
    );

    for (const [folder, own] of groupBy(content, pluginOf)) {
      const declared = declarations.filter((one) => one.folder === folder);
      const stale = declared.find((one) => !changes.some((change) => renews(change, one)));
      if (!stale) continue;
      const names = [...new Set(own.map(({ subject }) => subject.name))];
      const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
      const message = `The content changed, and the version is still ${stale.version}.`;
      fault(stale.file, {
        path: stale.path,
        message,
        evidence: names.slice(0, NAMED).join(', ') + more,
      });
    }
  },
});

/** Whether a change brings the version, by itself or with the whole of its file or entry. */
function renews({ subject, pointer, class: kind }: Change, declaration: Declaration): boolean {
  if (subject.name !== declaration.file.path) return false;
  return (
    pointer === declaration.pointer ||
    (kind === 'feature_added' && declaration.pointer.startsWith(`${pointer}/`))
  );
}

/** A manifest's version comes before that of a marketplace's entry. */
function declarationsIn(files: readonly ExtensionFile[]): Declaration[] {
  const ofKind = (kind: string): ExtensionFile[] => files.filter((file) => file.kind === kind);
  const inManifests = ofKind('manifest').flatMap((file): Declaration[] => {
    const { version } = asObject(file.data);
    return typeof version === 'string'
      ? [{ folder: ownerOf(file.path), version, file, path: ['version'], pointer: '/version' }]
      : [];
  });
  const inEntries = ofKind('marketplace').flatMap((file) =>
    asArray(asObject(file.data).plugins).flatMap((entry, index): Declaration[] => {
      const { name, source, version } = asObject(entry);
      if (typeof source !== 'string' || typeof version !== 'string') return [];
      const pointer = toPointer(['plugins', String(name), 'version']);
      return [
        {
          folder: folderOfSource(source, file),
          version,
          file,
          path: ['plugins', index, 'version'],
          pointer,
        },
      ];
    }),
  );
  return [
    ...inManifests,
    ...inEntries.filter(({ folder }) => !inManifests.some((one) => one.folder === folder)),
  ];
}
