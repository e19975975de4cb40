import { Doubt } from '../budget';
import { isFact, type Atom, type Fact, type Term } from '../terms/terms';
import type { Search } from './search';

/** The atoms of one kind that are asserted, or else those that are denied. */
export function atomsOf<Kind extends Atom['kind']>(
  facts: readonly Term[],
  kind: Kind,
  holds: boolean,
): Fact<Kind>['atom'][] {
  const atoms: Fact<Kind>['atom'][] = [];
  for (const fact of facts) if (isFact(fact, kind) && fact.holds === holds) atoms.push(fact.atom);
  return atoms;
}

export function sizeRange(facts: readonly Term[]): { least: number; most: number } {
  return {
    least: atomsOf(facts, 'size', true).reduce((least, atom) => Math.max(least, atom.least), 0),
    most: atomsOf(facts, 'size', false).reduce(
      (most, atom) => Math.min(most, atom.least - 1),
      Infinity,
    ),
  };
}

const largestWitness = { characters: 2_000_000, items: 70_000, properties: 10_000 };

/** Gives up early on one huge value, which leaves the budget for a smaller one elsewhere. */
export function refuseHuge(size: number, unit: keyof typeof largestWitness): void {
  if (size > largestWitness[unit])
    throw new Doubt(`the answer depends on a value with over ${largestWitness[unit]} ${unit}`);
}

export function excludedValues(facts: readonly Term[]): unknown[] {
  return atomsOf(facts, 'among', false).flatMap(({ values }) => [...values.values()]);
}

/** A part of a term, within which each of some tests has one answer. */
export interface Region {
  term: Term;
  inside: ReadonlySet<Term>;
}

/**
 * Cuts a term along the tests, as far as regions are asked for: n tests can make 2^n of them. It leaves
 * out those that are empty, and those inside tests that `canBeInside` refuses together.
 */
export function* regionsOf(
  solver: Search,
  whole: Term,
  tests: readonly Term[],
  canBeInside: (tests: Region['inside']) => boolean = () => true,
): Generator<Region> {
  const { terms } = solver;
  const distinct = [...new Set(tests)];
  // A test that all of the term passes may rule it out before any cut is made.
  const certain = distinct.filter((test) => !solver.mayHold(terms.and([whole, terms.not(test)])));
  const open = distinct.filter((test) => !certain.includes(test));
  const pending = [{ term: whole, inside: new Set(certain), cuts: 0 }];
  for (let region = pending.pop(); region; region = pending.pop()) {
    const { term, inside, cuts } = region;
    if (!canBeInside(inside) || !solver.mayHold(term)) continue;
    const test = open[cuts];
    if (!test) yield { term, inside };
    else {
      pending.push(
        { term: terms.and([term, test]), inside: new Set([...inside, test]), cuts: cuts + 1 },
        { term: terms.and([term, terms.not(test)]), inside, cuts: cuts + 1 },
      );
    }
  }
}
