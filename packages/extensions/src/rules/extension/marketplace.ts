import { posix } from 'node:path';
import { asArray, asObject, type ExtensionFile, type JsonObject } from '@mcpward/model';
import { folderOfSource } from '../../capture/layout';
import type { Path } from '../../read/place';
import { extensionRule, type Fault } from '../define';
import type { Bundle } from '../scenes/bundle';
import { missing, misshapen } from './fields';
import { pluginFaults } from './manifest';

/** What each kind of remote source must name. */
const SOURCES: Record<string, string[]> = {
  github: ['repo'],
  url: ['url'],
  'git-subdir': ['url', 'path'],
  npm: ['package'],
  archive: ['url'],
  command: ['command'],
};

export const marketplace = extensionRule({
  id: 'extension/marketplace',
  severity: 'error',
  summary:
    'A marketplace has a name and an owner, and lists each plugin once, with a source that exists.',
  help:
    'One bad entry can stop a client from adding the marketplace. Where an entry and its plugin both ' +
    "give a version, the plugin's wins, so keep them equal or give only one.",
  check({ files, bundle, fault }) {
    for (const file of files) {
      if (file.kind !== 'marketplace' || file.problem) continue;
      const data = asObject(file.data);
      const entries = asArray(data.plugins).map(asObject);
      const seen = new Set<unknown>();
      const faults = [
        ...missing(
          data,
          file.client === 'Claude Code' ? ['name', 'owner', 'plugins'] : ['name', 'plugins'],
        ),
        ...misshapen(data, { name: 'a string', owner: 'an object', plugins: 'a list' }),
        ...(data.owner === undefined ? [] : missing(asObject(data.owner), ['name'], ['owner'])),
        ...entries.flatMap((entry, index): Fault[] => {
          const at = ['plugins', index];
          const isRepeated = seen.size === seen.add(entry.name).size;
          return [
            ...missing(entry, ['name', 'source'], at),
            ...pluginFaults(entry, at),
            ...(isRepeated
              ? [
                  {
                    path: [...at, 'name'],
                    message: 'An earlier entry has the same name.',
                    evidence: String(entry.name),
                  },
                ]
              : []),
            ...(typeof entry.source === 'string'
              ? localFaults(entry, entry.source, at, file, bundle)
              : remoteFaults(asObject(entry.source), [...at, 'source'])),
          ];
        }),
      ];
      for (const found of faults) fault(file, found);
    }
  },
});

function localFaults(
  entry: JsonObject,
  source: string,
  at: Path,
  file: ExtensionFile,
  bundle: Bundle,
): Fault[] {
  const path = [...at, 'source'];
  if (/^(\/|\.\.(\/|$))/.test(posix.normalize(source)))
    return [{ path, message: 'The source leads out of the marketplace.', evidence: source }];
  // A marketplace that is read by itself says nothing of what lies beside it.
  if (!file.path.includes('/') || bundle.extension.isSingleFile) return [];
  const folder = folderOfSource(source, file);
  if (!bundle.has(folder))
    return [{ path, message: 'The source does not exist.', evidence: source }];
  const own = bundle.fileAt(
    posix.join(folder, posix.basename(posix.dirname(file.path)), 'plugin.json'),
  );
  const { version } = asObject(own?.data);
  if (typeof version !== 'string' || typeof entry.version !== 'string' || version === entry.version)
    return [];
  return [
    {
      path: [...at, 'version'],
      severity: 'warning',
      message: `The entry says ${entry.version}, but the plugin's own ${version} counts.`,
    },
  ];
}

function remoteFaults(source: JsonObject, at: Path): Fault[] {
  const { source: kind, sha } = source;
  const isCommit = sha === undefined || (typeof sha === 'string' && /^[\da-f]{40}$/.test(sha));
  return [
    ...missing(
      source,
      typeof kind === 'string' && Object.hasOwn(SOURCES, kind) ? (SOURCES[kind] ?? []) : [],
      at,
    ),
    ...(isCommit
      ? []
      : [
          {
            path: [...at, 'sha'],
            message: '`sha` must be a whole commit: 40 lower-case hex digits.',
          },
        ]),
  ];
}
