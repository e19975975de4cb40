import { isObject } from '@mcpward/model';
import { Doubt, firstOf, orDoubt } from '../budget';
import { isArray, keyOf, sizeOf, type JsonType } from '../json';
import type { Junction } from '../logic';
import type { Atom, Term, Terms } from '../terms/terms';
import { findArray } from './arrays';
import { atomsOf } from './facts';
import { withinGeneratedLimits } from './generated-limits';
import { findNumber } from './numbers';
import { findObject, MemberLimits } from './objects';
import type { Found, Search } from './search';
import { findString } from './strings';

/** For each type: all its values, or how to build one of which some facts are true. */
const valuesOf: Record<
  JsonType,
  unknown[] | ((solver: Search, facts: Term[]) => Found | undefined)
> = {
  null: [null],
  boolean: [true, false],
  number: findNumber,
  string: findString,
  array: findArray,
  object: findObject,
};

/**
 * Searches a term that is narrowed to one type. It builds a value from the plain facts alone, and splits
 * a disjunction into cases only if that value fails it, so most are never expanded.
 */
export class CaseSplit {
  private readonly terms: Terms;
  private readonly goal: Term;
  private readonly assumed = new Set<Term>();
  private readonly facts: Term[] = [];
  private readonly choices: Junction<Atom>[] = [];
  /** How often each disjunction was a dead end. The worst go first, ahead of irrelevant ones. */
  private readonly failures = new Map<Term, number>();

  constructor(
    private readonly solver: Search,
    private readonly type: JsonType,
    goal: Term,
  ) {
    this.terms = solver.terms;
    const isLimited = type === 'number' && solver.safeNumbers;
    this.goal = isLimited ? withinGeneratedLimits(this.terms, goal) : goal;
  }

  find(): Found | undefined {
    return this.goal === this.terms.never ? undefined : this.suppose(this.goal);
  }

  private suppose(term: Term): Found | undefined {
    const added: Term[] = [];
    const [factCount, choiceCount] = [this.facts.length, this.choices.length];
    try {
      return this.assume(term, added) ? this.terms.budget.deeper(() => this.explore()) : undefined;
    } finally {
      for (const assumption of added) this.assumed.delete(assumption);
      this.facts.length = factCount;
      this.choices.length = choiceCount;
    }
  }

  /** False if the term contradicts, word for word, something assumed before. */
  private assume(term: Term, added: Term[]): boolean {
    this.terms.budget.spend();
    if (this.assumed.has(term)) return true;
    if (this.isDenied(term)) return false;
    this.assumed.add(term);
    added.push(term);
    if (term.kind === 'and') return term.parts.every((part) => this.assume(part, added));
    if (term.kind === 'literal') this.facts.push(term);
    else this.choices.push(term);
    return true;
  }

  private isDenied(term: Term): boolean {
    return this.assumed.has(this.terms.not(term));
  }

  private explore(): Found | undefined {
    const { solver, facts } = this;
    this.terms.budget.spend(10 + facts.length);
    const [list] = atomsOf(facts, 'among', true);
    const source = list ? [...list.values.values()] : valuesOf[this.type];
    if (isArray(source))
      return firstOf(source, (value) => solver.accepts(this.goal, value) && { value });

    const candidate = orDoubt(() => this.vouchFor(source(solver, facts)));
    if (candidate instanceof Doubt) return this.refute(candidate);
    if (!candidate) return undefined;

    if (this.isExcluded(candidate.value)) {
      return this.tryEach(waysToDiffer(this.terms, candidate.value));
    }

    const evaluator = solver.evaluator();
    const failed = this.choices.filter(
      (choice) => orDoubt(() => evaluator.accepts(choice, candidate.value)) !== true,
    );
    if (failed.length === 0) return candidate;
    // An earlier dead end may pass only because the value is not finished yet.
    const suspects = this.choices.filter((choice) => this.failures.has(choice));
    const choice = this.mostPressing([...failed, ...suspects]);
    const found = this.tryEach(this.casesOf(choice));
    if (!found) this.failures.set(choice, (this.failures.get(choice) ?? 0) + 1);
    return found;
  }

  private tryEach(cases: Iterable<Term>): Found | undefined {
    return firstOf(cases, (option) => this.suppose(option));
  }

  private vouchFor(candidate: Found | undefined): Found | undefined {
    const [opaque] = [
      ...atomsOf(this.facts, 'opaque', true),
      ...atomsOf(this.facts, 'opaque', false),
    ];
    if (candidate && opaque) throw new Doubt(opaque.reason);
    return candidate;
  }

  /** With no value to go by, the case is still closed if every option of some disjunction is. */
  private refute(doubt: Doubt): undefined {
    const open = this.choices.filter((choice) => !this.isSettled(choice));
    if (open.length === 0) throw doubt;
    for (const option of this.casesOf(this.mostPressing(open))) {
      if (this.suppose(option)) throw doubt;
    }
    return undefined;
  }

  private isSettled({ parts }: Junction<Atom>): boolean {
    this.terms.budget.spend(parts.length);
    return parts.some((part) => this.assumed.has(part));
  }

  private mostPressing(choices: Junction<Atom>[]): Junction<Atom> {
    const ranked = choices.map((choice) => {
      this.terms.budget.spend(choice.parts.length);
      const cases = choice.parts.filter((part) => !this.isDenied(part)).length;
      const rank = this.isSettled(choice)
        ? Infinity
        : (cases - 1) / 2 ** (this.failures.get(choice) ?? 0);
      return { choice, rank };
    });
    return ranked.reduce((best, next) => (next.rank < best.rank ? next : best)).choice;
  }

  private *casesOf({ parts }: Junction<Atom>): Generator<Term> {
    // Spares a wide object from being built again for each of its properties.
    const limits = new MemberLimits(this.solver, this.facts);
    for (const part of parts) if (!this.isDenied(part) && limits.mayAllow(part)) yield part;
  }

  /** Excluded scalars are avoided as they are built; arrays and objects only once they turn up. */
  private isExcluded(value: unknown): boolean {
    return atomsOf(this.facts, 'among', false).some(({ values }) =>
      values.has(keyOf(value, this.terms.budget)),
    );
  }
}

function waysToDiffer(terms: Terms, value: unknown): Term[] {
  const parts = isObject(value)
    ? Object.entries(value).map(([name, member]) => terms.member(name, terms.among([member])))
    : (isArray(value) ? value : []).map((item, index) => terms.item(index, terms.among([item])));
  const isLarger = terms.size(isObject(value) ? 'object' : 'array', sizeOf(value) + 1);
  return [...parts.map((part) => terms.not(part)), isLarger];
}
