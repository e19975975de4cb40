import { groupBy } from '@mcpward/model';
import type { Pair } from './difference';

/** Pairs the items that have the same key, each at most once, and gives the rest of each version. */
export function pairUp<Item>(
  items: Pair<readonly Item[]>,
  keyOf: (item: Item) => string,
): { pairs: Pair<Item>[]; rest: Pair<Item[]> } {
  if (items.before.length === 0 || items.after.length === 0)
    return { pairs: [], rest: { before: [...items.before], after: [...items.after] } };
  const waiting = groupBy([...items.after.entries()].reverse(), ([, item]) => keyOf(item));
  const taken = new Set<number>();
  const pairs: Pair<Item>[] = [];
  const before = items.before.filter((item) => {
    const partner = waiting.get(keyOf(item))?.pop();
    if (!partner) return true;
    taken.add(partner[0]);
    pairs.push({ before: item, after: partner[1] });
    return false;
  });
  return { pairs, rest: { before, after: items.after.filter((_, index) => !taken.has(index)) } };
}

/** The share of their members that two sets have in common, from 0 to 1. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let common = 0;
  for (const member of a) if (b.has(member)) common += 1;
  return common === 0 ? 0 : common / (a.size + b.size - common);
}

/** Pairs items one to one, the highest score first. A score of 0 makes no pair. */
export function pairByScore<Item>(
  items: Pair<readonly Item[]>,
  score: (pair: Pair<Item>) => number,
): Pair<Item>[] {
  const taken = new Set<Item>();
  return items.before
    .flatMap((before) => items.after.map((after) => ({ before, after })))
    .map((pair) => ({ pair, score: score(pair) }))
    .filter((candidate) => candidate.score > 0)
    .sort((a, b) => b.score - a.score)
    .flatMap(({ pair }) => {
      if (taken.has(pair.before) || taken.has(pair.after)) return [];
      taken.add(pair.before).add(pair.after);
      return [pair];
    });
}
