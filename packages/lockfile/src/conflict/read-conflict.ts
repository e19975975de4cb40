import { parseJson, readTextIfPresent } from '@mcpward/files';
import { asObject, stableJson } from '@mcpward/model';
import { sections, type Lockfile, type Section } from '../lockfile';
import { parseLockfile } from '../read';
import { splitSides } from './sides';

/** A lockfile with merge markers. */
export interface Conflict {
  file: string;
  text: string;
  /** Ours and theirs. Each also has the entries that only the other had. */
  sides: readonly [Lockfile, Lockfile];
  disputes: Dispute[];
}

/** An entry on which the two sides differ. */
export interface Dispute {
  section: Section;
  name: string;
  /** One for each side that has the entry. */
  claims: Claim[];
}

export interface Claim {
  side: 0 | 1;
  /** Of the entry as its branch wrote it. */
  digest: unknown;
  /** False if git has mixed lines of the other branch into it, so that nobody has pinned it as it stands. */
  isWhole: boolean;
}

/** `undefined` unless the file has merge markers. An entry outside the conflict is verified as always. */
export async function readConflict(file: string): Promise<Conflict | undefined> {
  const text = (await readTextIfPresent(file)) ?? '';
  const texts = splitSides(text, file);
  if (!texts) return undefined;

  const disputes = disputesOf([await parseJson(texts[0], file), await parseJson(texts[1], file)]);
  const read = (side: Claim['side']): Promise<Lockfile> =>
    parseLockfile(texts[side], file, {
      mayMismatch: ({ section, name }) => {
        const dispute = disputes.find((each) => each.section === section && each.name === name);
        const claim = dispute?.claims.find((each) => each.side === side);
        if (claim) claim.isWhole = false;
        return claim !== undefined;
      },
    });
  const [ours, theirs] = [await read(0), await read(1)];
  return { file, text, disputes, sides: [joined(theirs, ours), joined(ours, theirs)] };
}

function disputesOf(roots: readonly [unknown, unknown]): Dispute[] {
  return sections.flatMap((section) => {
    const entriesOn = (side: Claim['side']): Map<string, unknown> =>
      new Map(Object.entries(asObject(asObject(roots[side])[section])));
    const entries = [entriesOn(0), entriesOn(1)] as const;
    const names = [...new Set(entries.flatMap((each) => [...each.keys()]))];
    return names.flatMap((name) => {
      const [ours, theirs] = entries.map((each) => stableJson(each.get(name) ?? null));
      if (ours === theirs) return [];
      const claims = ([0, 1] as const)
        .filter((side) => entries[side].has(name))
        .map((side) => ({ side, digest: asObject(entries[side].get(name)).digest, isWhole: true }));
      return { section, name, claims };
    });
  });
}

function joined(beneath: Lockfile, above: Lockfile): Lockfile {
  const entries = sections.map((section) => [
    section,
    new Map<string, unknown>([...(beneath[section] ?? []), ...(above[section] ?? [])]),
  ]);
  return { ...beneath, ...above, ...Object.fromEntries(entries) } as Lockfile;
}
