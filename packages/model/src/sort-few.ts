const few = 12;

/** Sorts in place, text by code unit. To set the native sort up costs more than to sort a short list. */
export function sortFew<Item extends string | number>(items: Item[]): Item[] {
  if (items.length > few) return items.sort((a, b) => Number(a > b) - Number(a < b));
  items.forEach((item, from) => {
    let at = from;
    for (; at > 0 && (items[at - 1] as Item) > item; at--) items[at] = items[at - 1] as Item;
    items[at] = item;
  });
  return items;
}
