import { isObject } from '@mcpward/model';
import { isArray, keyOf } from '../json';
import type { Term } from '../terms/terms';
import type { Search } from './search';

/** The values in a term, one after another, none twice. */
export function* distinctValues(solver: Search, term: Term): Generator<unknown, void> {
  const { terms } = solver;
  const seen = new Map<string, unknown>();
  const isNew = (value: unknown): boolean =>
    !seen.has(keyOf(value, terms.budget)) && solver.accepts(term, value);
  const first = solver.find(term);
  for (let found = first; first && found;) {
    seen.set(keyOf(found.value, terms.budget), found.value);
    yield found.value;
    // A guess costs the same each time, and a search more with every value to avoid.
    const guess = variations(first.value, seen.size).find(isNew);
    found =
      guess === undefined
        ? solver.find(terms.and([term, terms.not(terms.among([...seen.values()]))]))
        : { value: guess };
  }
}

/** Values like the given one, which differ for each count. */
function variations(value: unknown, count: number): unknown[] {
  if (typeof value === 'number')
    return Math.abs(value) < 1e15 ? [value + count, value - count, value * (count + 1)] : [];
  if (typeof value === 'string') {
    const letters = Array.from(count.toString(26), (digit) =>
      (parseInt(digit, 26) + 10).toString(36),
    ).join('');
    const marks = [letters, letters.toUpperCase(), String(count)];
    return marks.flatMap((mark) => [value.slice(0, -mark.length) + mark, value + mark]);
  }
  if (isArray(value)) return variations(value[0], count).map((item) => value.with(0, item));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([name, member]) =>
    variations(member, count).map((varied) => ({ ...value, [name]: varied })),
  );
}

/** A value for each term, all different, if there are enough to go round. It is a bipartite matching. */
export function pickDistinct(solver: Search, wanted: Term[]): unknown[] | undefined {
  const supplies = new Map(
    [...new Set(wanted)].map((term) => [term, distinctValues(solver, term)]),
  );
  /** The keys of the values drawn so far for each term. All of them are taken. */
  const drawn = new Map(wanted.map((term) => [term, new Array<string>()]));
  const taken = new Map<string, { value: unknown; index: number; term: Term }>();

  function serve(index: number, term: Term, asked: Set<Term>): boolean {
    asked.add(term);
    const keys = drawn.get(term) ?? [];
    for (
      let next = supplies.get(term)?.next();
      next && !next.done;
      next = supplies.get(term)?.next()
    ) {
      const key = keyOf(next.value);
      keys.push(key);
      if (taken.has(key)) continue;
      taken.set(key, { value: next.value, index, term });
      return true;
    }
    // Nothing is free, but the holder of a value may be able to take another.
    return keys.some((key) => {
      solver.terms.budget.spend();
      const holder = taken.get(key);
      if (!holder || asked.has(holder.term) || !serve(holder.index, holder.term, asked))
        return false;
      taken.set(key, { value: holder.value, index, term });
      return true;
    });
  }

  if (!wanted.every((term, index) => serve(index, term, new Set()))) return undefined;
  return [...taken.values()].sort((a, b) => a.index - b.index).map(({ value }) => value);
}
