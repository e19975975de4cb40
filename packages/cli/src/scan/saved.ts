import { lacksDescriptions } from '@mcpward/classifier/partial';
import { extensionOf } from '@mcpward/extensions/pin';
import { lockRule } from '@mcpward/gate/internal';
import { readSaved } from '@mcpward/lockfile/internal';
import { createFinding } from '@mcpward/model/internal';
import { serverNamed, type Project } from '../project';
import { portablePath } from '../report/relative-location';
import type { Source } from './source';

/** What a saved file holds. A lockfile's entry is renamed if an earlier source has its name. */
export async function readSources(
  project: Project,
  file: string,
  earlier: readonly Source[],
): Promise<Source[]> {
  const saved = await readSaved(file);
  const label = portablePath(project.cwd, file);
  if (saved.kind === 'contract') {
    return [
      {
        server: serverNamed(project, label),
        contract: saved.contract,
        findings: [],
        saved: { file, entry: 'default' },
      },
    ];
  }
  const nameFor = (entry: string): string =>
    earlier.some(({ server }) => server.name === entry) ? `${entry} (${label})` : entry;
  const extensions = [...(saved.lockfile.extensions ?? [])]
    .filter(([entry]) => project.isSelected(entry))
    .map(([entry, pin]): Source => {
      const name = nameFor(entry);
      const hasScripts = [...pin.files.values()].some(({ kind }) => kind === 'script');
      const message = 'Scripts are held only as digests, so they were not scanned.';
      const findings = hasScripts ? [createFinding('skip', lockRule, name, { message })] : [];
      return {
        server: serverNamed(project, name),
        kind: 'extension',
        extension: extensionOf(pin),
        findings,
        saved: { file, entry },
      };
    });
  const servers = [...saved.lockfile.servers]
    .filter(([entry]) => project.isSelected(entry))
    .map(([entry, snapshot]) => {
      const name = nameFor(entry);
      const message = 'Tool descriptions are held only as hashes, so they were not scanned.';
      const findings = lacksDescriptions(snapshot)
        ? [createFinding('skip', lockRule, name, { message })]
        : [];
      return {
        server: serverNamed(project, name),
        contract: snapshot.contract,
        snapshot,
        findings,
        saved: { file, entry },
      };
    });
  return [...servers, ...extensions];
}
