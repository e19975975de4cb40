import { pinnedLists, type Contract, type PinnedList } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';
import { canonicalNamesakes, sameDefinition } from './canonical-form';
import { definitionsByName } from './definitions';

/** The definitions, as sent, under a name whose canonical forms differ between two contracts. */
export interface DifferingEntry {
  name: string;
  before: readonly unknown[];
  after: readonly unknown[];
}

/** What differs in one list. Entries that are equal as sent are never canonicalized. */
export function differingEntries(
  before: Contract,
  after: Contract,
  list: PinnedList,
): DifferingEntry[] {
  return entriesOfBoth(before, after, list).filter((entry) => differs(entry, list));
}

/** Whether two contracts have the same canonical form. Much faster than comparing digests. */
export function sameContract(a: Contract, b: Contract): boolean {
  return (
    sameDefinition('server', a, b) &&
    pinnedLists.every((list) => !entriesOfBoth(a, b, list).some((entry) => differs(entry, list)))
  );
}

function entriesOfBoth(before: Contract, after: Contract, list: PinnedList): DifferingEntry[] {
  const pinned = definitionsByName(before, list);
  const live = definitionsByName(after, list);
  return Array.from(new Set([...pinned.keys(), ...live.keys()]), (name) => ({
    name,
    before: pinned.get(name) ?? [],
    after: live.get(name) ?? [],
  }));
}

function differs({ before, after }: DifferingEntry, list: PinnedList): boolean {
  if (sameJson(before, after)) return false;
  return before.length === 1 && after.length === 1
    ? !sameDefinition(list.kind, before[0], after[0])
    : !sameJson(canonicalNamesakes(list, before), canonicalNamesakes(list, after));
}
