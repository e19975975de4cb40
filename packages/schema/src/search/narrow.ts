import { cached } from '../cached';
import { typeOf, type JsonType } from '../json';
import type { Junction } from '../logic';
import { isFact, type Atom, type Fact, type Term, type Terms } from '../terms/terms';
import { areDisjoint } from './disjoint';

/** Rewrites a term for values of one type, so that only facts about that type remain. */
export class Narrower {
  private readonly narrowed = new Map<JsonType, Map<Term, Term>>();

  constructor(private readonly terms: Terms) {}

  to(type: JsonType, term: Term): Term {
    const known = cached(this.narrowed, type, () => new Map<Term, Term>());
    return cached(known, term, () => {
      if (term.kind !== 'literal') return this.terms.budget.deeper(() => this.junction(type, term));
      return term.holds
        ? this.fact(type, term)
        : this.terms.not(this.to(type, this.terms.not(term)));
    });
  }

  private junction(type: JsonType, { kind, parts }: Junction<Atom>): Term {
    const { terms } = this;
    const decisive = kind === 'or' ? terms.always : terms.never;
    const kept: Term[] = [];
    const lists: Fact<'among'>[] = [];
    for (const part of parts) {
      const narrowed = this.to(type, part);
      if (narrowed === decisive) return decisive;
      if (isFact(narrowed, 'among') && narrowed.holds === (kind === 'or')) lists.push(narrowed);
      else kept.push(narrowed);
    }
    if (lists.length < 2) return terms.join(kind, [...lists, ...kept]);
    // A union of constants is one list, and not as many cases.
    const merged = terms.among(lists.flatMap(({ atom }) => [...atom.values.values()]));
    return terms.join(kind, [kind === 'or' ? merged : terms.not(merged), ...kept]);
  }

  private fact(type: JsonType, fact: Fact): Term {
    const { terms } = this;
    const { atom } = fact;
    switch (atom.kind) {
      case 'type':
        return atom.type === type ? terms.always : terms.never;
      case 'among': {
        const values = [...atom.values.values()].filter((value) => typeOf(value) === type);
        return values.length === atom.values.size ? fact : terms.among(values);
      }
      case 'overlap': {
        const options = atom.options
          .map((option) => this.to(type, option))
          .filter((option) => option !== terms.never);
        return areDisjoint(terms, options) ? terms.never : this.twoOf(options);
      }
      case 'recursion':
        return this.to(type, atom.target());
      case 'opaque':
        return fact;
      default:
        return atom.type === type ? fact : terms.never;
    }
  }

  /** Halving keeps the term near the size of the options, where a list of pairs would square it. */
  private twoOf(options: Term[]): Term {
    const { terms } = this;
    if (options.length < 2) return terms.never;
    const left = options.slice(0, options.length >> 1);
    const right = options.slice(left.length);
    return terms.or([
      terms.and([terms.or(left), terms.or(right)]),
      this.twoOf(left),
      this.twoOf(right),
    ]);
  }
}
