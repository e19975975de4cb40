import { isNumber, type JsonNumber } from '@mcpward/model';
import {
  compareNumbers,
  hasExactNumber,
  isExactNumber,
  mapLeaves,
  nearestFinite,
  parseNumber,
} from '@mcpward/model/exact-json';

const stringOrNumber =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<!\w)(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/gi;

/**
 * A JSONPath library knows only doubles, and a filter does nothing with a number but compare it. So
 * this gives each number, in a value and in a path, a double that keeps its order among the others.
 */
export function withStandIns(root: unknown, path: string): { root: unknown; path: string } {
  const numbers = [...path.matchAll(stringOrNumber)].flatMap(([, literal]) =>
    literal === undefined ? [] : [parseNumber(literal)],
  );
  if (!hasExactNumber([numbers, root])) return { root, path };
  mapLeaves(root, (leaf) => isNumber(leaf) && numbers.push(leaf));

  const standIns = standInsFor(numbers);
  return {
    root: mapLeaves(root, (leaf) => (isNumber(leaf) ? standIns.get(String(leaf)) : leaf)),
    path: path.replace(stringOrNumber, (token, literal?: string) => {
      const standIn =
        literal === undefined ? undefined : standIns.get(String(parseNumber(literal)));
      return standIn === undefined || standIn === Number(literal) ? token : standIn.toExponential();
    }),
  };
}

function standInsFor(numbers: readonly JsonNumber[]): Map<string, number> {
  const standIns = new Map<string, number>();
  let least = -Number.MAX_VALUE;
  for (const number of numbers.toSorted(compareNumbers)) {
    if (standIns.has(String(number))) continue;
    const standIn = Math.max(least, isExactNumber(number) ? justBelow(number) : number);
    standIns.set(String(number), standIn);
    least = standIn + Math.max(Math.abs(standIn) * Number.EPSILON, Number.MIN_VALUE);
  }
  return standIns;
}

/** Leaves room above, so that an index or a count stands for itself. */
function justBelow(number: JsonNumber): number {
  const nearest = nearestFinite(number);
  return nearest - Math.max(Math.abs(nearest) * 1e-9, 1e-300);
}
