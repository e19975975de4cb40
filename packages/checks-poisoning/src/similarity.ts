/** An item, an earlier one that it resembles, and their Jaccard similarity. */
export interface Resemblance<Item> {
  item: Item;
  other: Item;
  similarity: number;
}

/**
 * For each item, the first earlier one whose set of words is at least so similar. With words in
 * order of rarity, two such sets must share one of their first few, so only those are indexed.
 */
export function findResemblances<Item extends { words: ReadonlySet<string> }>(
  items: readonly Item[],
  threshold: number,
  isPair: (item: Item, other: Item) => boolean,
): Resemblance<Item>[] {
  const counts = new Map<string, number>();
  for (const { words } of items)
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const byRarity = (a: string, b: string): number =>
    (counts.get(a) ?? 0) - (counts.get(b) ?? 0) || (a < b ? -1 : 1);

  const index = new Map<string, Item[]>();
  return items.flatMap((item) => {
    const { size } = item.words;
    const rarest = [...item.words].sort(byRarity).slice(0, size - Math.floor(threshold * size) + 1);
    const found = firstResemblance(
      item,
      rarest.map((word) => index.get(word) ?? []),
    );
    for (const word of rarest) {
      const holders = index.get(word) ?? [];
      holders.push(item);
      index.set(word, holders);
    }
    return found ?? [];
  });

  function firstResemblance(
    item: Item,
    candidates: readonly Item[][],
  ): Resemblance<Item> | undefined {
    for (const holders of candidates) {
      for (const other of holders) {
        const similarity = jaccard(item.words, other.words);
        if (similarity >= threshold && isPair(item, other)) return { item, other, similarity };
      }
    }
    return undefined;
  }
}

function jaccard(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared / (a.size + b.size - shared);
}
