/**
 * Remembers a function's results for the first `most` strings. What recurs in a text shows early,
 * and a cache that kept changing would fill the old heap with garbage.
 */
export function memoized<Value>(
  most: number,
  compute: (key: string) => Value,
): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (known.size < most) known.set(key, value);
    }
    return value;
  };
}

/**
 * The same, for large results that are mostly needed once. Only that of a string which recurs is
 * kept: if V8 saw them all survive at first, it would make every later one in the old heap.
 */
export function memoizedOnRepeat<Value>(
  most: number,
  compute: (key: string) => Value,
): (key: string) => Value {
  const known = new Map<string, Value | undefined>();
  return (key) => {
    const kept = known.get(key);
    if (kept !== undefined) return kept;
    const value = compute(key);
    if (known.has(key)) known.set(key, value);
    else if (known.size < most) known.set(key, undefined);
    return value;
  };
}
