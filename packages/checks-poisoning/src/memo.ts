/** Remembers up to `most` results of a function of one string, and then starts afresh. */
export function memoized<Value>(
  most: number,
  compute: (key: string) => Value,
): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= most) known.clear();
      known.set(key, (value = compute(key)));
    }
    return value;
  };
}

/**
 * The same, for large results that are mostly needed once. Only a key that recurs is remembered,
 * since a result that is kept even briefly outlives the young heap, and the old one then grows.
 */
export function memoizedOnRepeat<Value>(
  most: number,
  compute: (key: string) => Value,
): (key: string) => Value {
  const uses = memoized(most, (): { isSeen: boolean; value?: Value } => ({ isSeen: false }));
  return (key) => {
    const use = uses(key);
    if (use.isSeen) return (use.value ??= compute(key));
    use.isSeen = true;
    return compute(key);
  };
}
