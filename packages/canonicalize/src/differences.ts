import { pinnedLists, type Contract, type PinnedList } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';
import { canonicalDefinition, canonicalNamesakes } from './canonical-form';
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
  const pinned = definitionsByName(before, list);
  const live = definitionsByName(after, list);
  return [...new Set([...pinned.keys(), ...live.keys()])]
    .map((name) => ({ name, before: pinned.get(name) ?? [], after: live.get(name) ?? [] }))
    .filter(
      (entry) =>
        !sameJson(entry.before, entry.after) &&
        !sameJson(canonicalNamesakes(list, entry.before), canonicalNamesakes(list, entry.after)),
    );
}

/** Whether two contracts have the same canonical form. Much faster than comparing digests. */
export function sameContract(a: Contract, b: Contract): boolean {
  return (
    sameJson(canonicalDefinition('server', a), canonicalDefinition('server', b)) &&
    pinnedLists.every((list) => differingEntries(a, b, list).length === 0)
  );
}
