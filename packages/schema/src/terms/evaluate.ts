import { isNumber, isObject } from '@mcpward/model';
import { Doubt, firstOf, type Budget } from '../budget';
import { cached } from '../cached';
import { isAbove, isMultiple } from '../decimal';
import { isArray, keyOf, sizeOf, typeOf } from '../json';
import type { Languages } from '../text/languages';
import type { Atom, Term } from './terms';

/**
 * Says whether values are in terms. It remembers each verdict, so a schema that reaches the same
 * part by a billion routes costs no more than one that reaches it once.
 */
export class Evaluator {
  private readonly verdicts = new Map<unknown, Map<Term, boolean>>();

  constructor(
    private readonly languages: Languages,
    private readonly budget: Budget,
  ) {}

  accepts(term: Term, value: unknown): boolean {
    this.budget.spend();
    if (term.kind === 'literal' && term.atom.kind !== 'overlap') return this.decide(term, value);
    const verdicts = cached(this.verdicts, value, () => new Map<Term, boolean>());
    return cached(verdicts, term, () => this.budget.deeper(() => this.decide(term, value)));
  }

  private decide(term: Term, value: unknown): boolean {
    if (term.kind === 'literal') return this.isTrue(term.atom, value) === term.holds;
    const decisive = term.kind === 'or';
    const isDecided = firstOf(term.parts, (part) => this.accepts(part, value) === decisive);
    return isDecided ? decisive : !decisive;
  }

  private isTrue(atom: Atom, value: unknown): boolean {
    switch (atom.kind) {
      case 'type':
        return typeOf(value) === atom.type;
      case 'among':
        return atom.values.has(keyOf(value, this.budget));
      case 'above':
        return isNumber(value) && isAbove(value, atom.limit, atom.orEqual);
      case 'multiple':
        return isNumber(value) && isMultiple(value, atom.divisor);
      case 'size':
        return typeOf(value) === atom.type && this.measure(value) >= atom.least;
      case 'pattern':
        return typeof value === 'string' && this.languages.matches(atom.source, value);
      case 'format':
        return typeof value === 'string' && this.languages.inFormat(atom.format, value);
      case 'item':
        return (
          isArray(value) && atom.index < value.length && this.accepts(atom.value, value[atom.index])
        );
      case 'someItems':
        return (
          isArray(value) &&
          atLeast(atom.least, value.slice(atom.from), (item) => this.accepts(atom.value, item))
        );
      case 'duplicates':
        return isArray(value) && hasDuplicates(value, this.budget);
      case 'member':
        return (
          isObject(value) &&
          Object.hasOwn(value, atom.name) &&
          this.accepts(atom.value, value[atom.name])
        );
      case 'someMember':
        return (
          isObject(value) &&
          Object.keys(value).some(
            (name) => this.accepts(atom.name, name) && this.accepts(atom.value, value[name]),
          )
        );
      case 'overlap':
        return atLeast(2, atom.options, (option) => this.accepts(option, value));
      case 'recursion':
        return this.accepts(atom.target(), value);
      case 'opaque':
        throw new Doubt(atom.reason);
    }
  }

  private measure(value: unknown): number {
    const size = sizeOf(value);
    this.budget.spend(size >> 6);
    return size;
  }
}

function atLeast<Item>(count: number, items: Item[], test: (item: Item) => boolean): boolean {
  let missing = count;
  return items.some((item) => test(item) && --missing === 0);
}

export function hasDuplicates(items: unknown[], budget?: Budget): boolean {
  return new Set(items.map((item) => keyOf(item, budget))).size < items.length;
}
