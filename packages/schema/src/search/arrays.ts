import { firstOf } from '../budget';
import { cached } from '../cached';
import { isFact, type Fact, type Term } from '../terms/terms';
import { pickDistinct } from './distinct';
import { atomsOf, refuseHuge, regionsOf, sizeRange, type Region } from './facts';
import type { Found, Search } from './search';

/** The start of an array, as the region that each item is to come from. */
interface Plan {
  last?: { term: Term; region: number; before: Plan };
  length: number;
  /** For each counting fact, the items so far that count towards it. */
  counts: number[];
}

/** The shortest array of which the facts are true. */
export function findArray(solver: Search, facts: Term[]): Found | undefined {
  const needsDuplicates = atomsOf(facts, 'duplicates', true).length > 0;
  const forbidsDuplicates = atomsOf(facts, 'duplicates', false).length > 0;
  const fill = (items: Term[]): Found | undefined => {
    if (needsDuplicates) return fillWithDuplicate(solver, items);
    const value = forbidsDuplicates
      ? pickDistinct(solver, items)
      : items.map((item) => solver.find(item)?.value);
    return value && { value };
  };

  const planner = new Planner(solver, facts);
  const [shortest] = planner.plans('shortest');
  if (!shortest) return undefined;
  // Whether items can be equal, or all different, depends on more than their counts.
  return fill(shortest) ?? firstOf(planner.plans('every'), fill);
}

function fillWithDuplicate(solver: Search, items: Term[]): Found | undefined {
  return firstOf(items.entries(), ([second, secondTerm]) =>
    firstOf(items.slice(0, second).entries(), ([first, firstTerm]) => {
      const twin = solver.find(solver.terms.and([firstTerm, secondTerm]));
      return (
        twin && {
          value: items.map(
            (item, index) =>
              (index === first || index === second ? twin : solver.find(item))?.value,
          ),
        }
      );
    }),
  );
}

/** Lays out arrays item by item, breadth first, minding their length and what must be counted. */
class Planner {
  private readonly least: number;
  private readonly most: number;
  /** From this index on, the same facts hold of every item. */
  private readonly tail: number;
  private readonly counters: Fact<'someItems'>[];
  private readonly regions = new Map<number, Region[]>();

  constructor(
    private readonly solver: Search,
    private readonly facts: Term[],
  ) {
    const ranges = facts.filter((fact) => isFact(fact, 'someItems'));
    const singles = facts.filter((fact) => isFact(fact, 'item'));
    const size = sizeRange(facts);
    this.counters = ranges.filter(({ holds, atom }) => holds || atom.least > 1);
    this.least = Math.max(
      size.least,
      ...atomsOf(facts, 'item', true).map(({ index }) => index + 1),
    );
    this.tail = Math.max(
      0,
      ...singles.map(({ atom }) => atom.index + 1),
      ...ranges.map(({ atom }) => atom.from),
    );
    // Beyond this length, some item is neither counted nor one of a pair, and could be left out.
    const counted = atomsOf(facts, 'someItems', true).reduce((sum, { least }) => sum + least, 0);
    this.most = Math.min(size.most, Math.max(this.least, this.tail) + counted + 2);
  }

  *plans(which: 'shortest' | 'every'): Generator<Term[]> {
    const seen = new Set<string>();
    const isNew = ({ length, counts }: Plan): boolean => {
      const key = [Math.min(length, Math.max(this.least, this.tail)), ...counts].join();
      return !seen.has(key) && Boolean(seen.add(key));
    };
    let layer: Plan[] =
      this.least > this.most ? [] : [{ length: 0, counts: this.counters.map(() => 0) }];
    while (layer.length > 0) {
      for (const plan of layer) if (this.isComplete(plan)) yield this.itemsOf(plan);
      layer = layer
        .flatMap((plan) => this.extend(plan))
        .filter(which === 'shortest' ? isNew : (plan) => this.isInOrder(plan));
    }
  }

  private isComplete({ length, counts }: Plan): boolean {
    return (
      length >= this.least &&
      this.counters.every(({ holds, atom }, index) => !holds || counts[index] === atom.least)
    );
  }

  /** The order of the items in the tail makes no difference, so one order is enough. */
  private isInOrder({ length, last }: Plan): boolean {
    return length < this.tail + 2 || (last?.region ?? 0) >= (last?.before.last?.region ?? 0);
  }

  private extend(before: Plan): Plan[] {
    if (before.length >= this.most) return [];
    refuseHuge(before.length, 'items');
    return this.regionsAt(Math.min(before.length, this.tail)).flatMap(
      ({ term, inside }, region) => {
        this.solver.terms.budget.spend(4 + this.counters.length);
        const counts = this.counters.map(({ atom }, index) => {
          const isCounted = before.length >= atom.from && inside.has(atom.value);
          return Math.min(atom.least, (before.counts[index] ?? 0) + Number(isCounted));
        });
        const isTooMany = this.counters.some(
          ({ holds, atom }, index) => !holds && counts[index] === atom.least,
        );
        return isTooMany
          ? []
          : { last: { term, region, before }, length: before.length + 1, counts };
      },
    );
  }

  private regionsAt(index: number): Region[] {
    const { solver, facts } = this;
    const { terms } = solver;
    return cached(this.regions, index, () => {
      terms.budget.spend(facts.length >> 2);
      const limits = facts.flatMap((fact) => {
        const applies =
          (isFact(fact, 'item') && fact.atom.index === index) ||
          (isFact(fact, 'someItems') && fact.atom.from <= index && !this.counters.includes(fact));
        if (!applies) return [];
        return fact.holds ? fact.atom.value : terms.not(fact.atom.value);
      });
      const tests = this.counters
        .filter(({ atom }) => atom.from <= index)
        .map(({ atom }) => atom.value);
      return [...regionsOf(solver, terms.and(limits), tests)].reverse();
    });
  }

  private itemsOf(plan: Plan): Term[] {
    this.solver.terms.budget.spend(plan.length);
    const items: Term[] = [];
    for (let { last } = plan; last; last = last.before.last) items.push(last.term);
    return items.reverse();
  }
}
