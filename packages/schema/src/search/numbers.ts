import { isExactNumber, isNumber, type JsonNumber } from '@mcpward/model/internal';
import { Doubt } from '../budget';
import {
  decimalPlaces,
  fromUnits,
  isMultiple,
  leastCommonMultiple,
  nearestDouble,
  toUnits,
} from '../decimal';
import { keyOf } from '../json';
import type { Term } from '../terms/terms';
import { atomsOf, excludedValues } from './facts';
import type { Found, Search } from './search';

/** A problem in whole units, one decimal place finer than any number in it, so that it is exact. */
interface Grid {
  places: number;
  lowest: bigint | undefined;
  highest: bigint | undefined;
  divisors: bigint[];
  nonDivisors: bigint[];
  /** Whether the problem has a number that no double holds. Only then may the answer be one. */
  isExact: boolean;
}

/** How many points of a grid may be unusable before the next grid is tried. */
const patience = 50;

/** The plainest number of which the facts are true: whole if possible, and near zero. */
export function findNumber(solver: Search, facts: Term[]): Found | undefined {
  const listed = excludedValues(facts).filter(isNumber);
  const excluded = new Set(listed.map((value) => keyOf(value)));
  const grid = gridFor(facts, listed);
  if ((grid.lowest ?? -Infinity) > (grid.highest ?? Infinity)) return undefined;
  const divisors = [...atomsOf(facts, 'multiple', true), ...atomsOf(facts, 'multiple', false)];
  let exactOnly: Found | undefined;
  let missedSome = false;

  for (const step of stepsOf(grid)) {
    if (grid.nonDivisors.some((divisor) => step % divisor === 0n)) continue;
    let misses = 0;
    for (const units of multiplesOf(step, grid)) {
      solver.terms.budget.spend(5 + grid.nonDivisors.length + (grid.places >> 2));
      if (grid.nonDivisors.some((divisor) => units % divisor === 0n)) continue;
      const value = fromUnits(units, grid.places);
      if (excluded.has(keyOf(value))) continue;
      if (typeof value === 'number') {
        // Most validators divide in binary. Prefer a value on which they are right too.
        if (
          divisors.every(
            ({ divisor }) =>
              Number.isInteger(value / nearestDouble(divisor)) === isMultiple(value, divisor),
          )
        )
          return { value };
      }
      if (typeof value === 'number' || grid.isExact) exactOnly ??= { value };
      missedSome = true;
      if (++misses > patience) break;
    }
  }
  if (missedSome && !exactOnly)
    throw new Doubt('the answer depends on a number too precise for JavaScript');
  return exactOnly;
}

function gridFor(facts: Term[], excluded: JsonNumber[]): Grid {
  const lower = atomsOf(facts, 'above', true).map(({ limit, orEqual }) => ({
    limit,
    reached: orEqual,
  }));
  const upper = atomsOf(facts, 'above', false).map(({ limit, orEqual }) => ({
    limit,
    reached: !orEqual,
  }));
  const divisors = atomsOf(facts, 'multiple', true).map(({ divisor }) => divisor);
  const nonDivisors = atomsOf(facts, 'multiple', false).map(({ divisor }) => divisor);
  const numbers = [
    ...[...lower, ...upper].map(({ limit }) => limit),
    ...divisors,
    ...nonDivisors,
    ...excluded,
  ];
  const places =
    1 +
    numbers
      .filter((value) => Number.isFinite(value) || isExactNumber(value))
      .reduce<number>((most, value) => Math.max(most, decimalPlaces(value)), 0);
  const units = (value: JsonNumber): bigint => toUnits(value, places);
  return {
    places,
    lowest: lower
      .map(({ limit, reached }) => units(limit) + (reached ? 0n : 1n))
      .sort(ascending)
      .at(-1),
    highest: upper
      .map(({ limit, reached }) => units(limit) - (reached ? 0n : 1n))
      .sort(ascending)[0],
    divisors: divisors.map(units),
    nonDivisors: nonDivisors.map(units),
    isExact: numbers.some(isExactNumber),
  };
}

/** Ever finer steps. The finest reaches every kind of solution; a coarse one follows for huge bounds. */
function stepsOf({ places, divisors, lowest = 0n, highest = 0n }: Grid): bigint[] {
  const common = divisors.reduce(leastCommonMultiple, 1n);
  const one = 10n ** BigInt(places);
  const fractions = Array.from({ length: places }, (_, index) => one / 10n ** BigInt(index + 1));
  const fine = divisors.length > 0 ? [common] : [one, one / 2n, ...fractions];
  const coarse = [lowest, highest].map(
    (bound) => 10n ** BigInt(Math.max(0, String(bound).length - 14)),
  );
  return [...new Set([...fine, ...coarse.map((step) => leastCommonMultiple(common, step))])];
}

/** The multiples of a step within the bounds, from the step itself outwards. */
function* multiplesOf(step: bigint, { lowest, highest }: Grid): Generator<bigint> {
  const isWithin = (units: bigint): boolean =>
    units >= (lowest ?? units) && units <= (highest ?? units);
  const roundDown = (units: bigint): bigint => units - (((units % step) + step) % step);
  let start = step;
  if (highest !== undefined && start > highest) start = roundDown(highest);
  if (lowest !== undefined && start < lowest) start = -roundDown(-lowest);
  for (
    let up = start, down = start - step;
    isWithin(up) || isWithin(down);
    up += step, down -= step
  ) {
    yield* [up, down].filter(isWithin);
  }
}

function ascending(a: bigint, b: bigint): number {
  return Number(a > b) - Number(a < b);
}
