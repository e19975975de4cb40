import { readText, updateFile } from '@mcpward/files';
import { asObject, McpwardError } from '@mcpward/model';
import { formatLockfile } from '../format/encode';
import { layout } from '../format/layout';
import { lockfileVersion, sections, type Lockfile } from '../lockfile';
import type { Claim, Conflict, Dispute } from './read-conflict';

/** What the project is like now. */
export interface Present {
  /** The pins that would be written now, of all that could be checked. */
  live: Lockfile;
  isGone: (name: string) => boolean;
  /** How much there is to review between a side's entry and what is live. */
  distance: (name: string, side: Claim['side']) => number;
}

export interface Settlement {
  /** Each entry of either side, with one version of those in dispute. */
  lock: Lockfile;
  /** Entries that no branch pinned as they stand in `lock`, so that being like them proves nothing. */
  mixed: string[];
  /** Entries in dispute with nothing live to decide by. While there is one, `lock` must not be written. */
  undecided: string[];
}

/** Takes, of each entry in dispute, the side that is nearest to what is live. */
export function settleConflict(conflict: Conflict, present: Present): Settlement {
  const { sides, disputes } = conflict;
  const stored = asObject(layout.write({ ...present.live, lockfileVersion }));
  const entries = new Map(
    sections.map((key) => [key, new Map<string, unknown>(sides[0][key] ?? [])]),
  );
  const [mixed, undecided]: [string[], string[]] = [[], []];

  const choose = ({ section, name, claims }: Dispute): unknown => {
    // One branch removed it, and the merged config agrees.
    if (claims.length === 1 && present.isGone(name)) return undefined;
    const live = present.live[section]?.get(name);
    const { digest } = asObject(asObject(stored[section])[name]);
    // The digest still stands for a branch's own entry after git has mixed its lines with others.
    if (live && claims.some((claim) => claim.digest === digest)) return live;

    const [best] = claims.toSorted(
      (a, b) =>
        Number(b.isWhole) - Number(a.isWhole) ||
        present.distance(name, a.side) - present.distance(name, b.side),
    );
    const isPlain = claims.length === 1 && best?.isWhole;
    if (!live && !isPlain && !present.isGone(name)) undecided.push(name);
    if (live && !best?.isWhole) mixed.push(name);
    return sides[best?.side ?? 0][section]?.get(name);
  };

  for (const dispute of disputes) {
    const entry = choose(dispute);
    if (entry) entries.get(dispute.section)?.set(dispute.name, entry);
    else entries.get(dispute.section)?.delete(dispute.name);
  }
  return { lock: { ...sides[0], ...Object.fromEntries(entries) }, mixed, undecided };
}

/** Replaces the file that has the markers, unless somebody has touched it since it was read. */
export function writeSettled({ file, text }: Conflict, lock: Lockfile): Promise<void> {
  return updateFile(file, async () => {
    if ((await readText(file)) === text) return formatLockfile(lock);
    throw new McpwardError('The lockfile changed while this command ran, so nothing was written.', {
      location: { file },
      remedy: 'Run `mcpward baseline` again.',
    });
  });
}
