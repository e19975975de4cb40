/** The bytes that are left in a comment. Parts take theirs in order of importance, not of place. */
export class Room {
  #left: number;

  constructor(bytes: number) {
    this.#left = bytes;
  }

  /** Takes room for a text, unless it does not fit. `freed` is what the text replaces. */
  take(text: string, freed = ''): boolean {
    const size = sizeOf(text) - sizeOf(freed);
    if (size > this.#left) return false;
    this.#left -= size;
    return true;
  }

  /** Runs a task that may not touch the last `bytes`. */
  sparing(bytes: number, task: () => void): void {
    this.#left -= bytes;
    task();
    this.#left += bytes;
  }

  /** The items that fit, each whole or not at all: half a description would mislead. */
  fit<Item>(
    items: readonly Item[],
    format: (item: Item) => string,
    freed?: (item: Item) => string,
  ): Item[] {
    const kept: Item[] = [];
    let misses = 0;
    for (const item of items) {
      if (this.take(format(item), freed?.(item))) kept.push(item);
      else if ((misses += 1) > mostMisses) break;
    }
    return kept;
  }
}

/** Formatting what will not fit is wasted on a huge report. */
const mostMisses = 10;

/** With what sets it apart from the next. */
function sizeOf(text: string): number {
  return text ? Buffer.byteLength(text) + 2 : 0;
}
