import type { JsonNumber } from '@mcpward/model';
import { cached } from '../cached';
import { keyOf, type JsonType } from '../json';
import { idsOf, Logic, type Formula, type Literal } from '../logic';
import type { StringFormat } from '../text/formats';

/**
 * The few facts about a value to which every keyword comes down. Each says that something is
 * there, so it is false of a value of another type, and its negation says "none" or "at most".
 */
export type Atom =
  | { kind: 'type'; type: JsonType }
  | { kind: 'among'; values: Map<string, unknown> }
  | { kind: 'above'; type: 'number'; limit: JsonNumber; orEqual: boolean; isGenerated: boolean }
  | { kind: 'multiple'; type: 'number'; divisor: JsonNumber }
  | { kind: 'size'; type: Sized; least: number }
  | { kind: 'pattern'; type: 'string'; source: string }
  | { kind: 'format'; type: 'string'; name: string; format: StringFormat }
  | { kind: 'item'; type: 'array'; index: number; value: Term }
  | { kind: 'someItems'; type: 'array'; from: number; value: Term; least: number }
  | { kind: 'duplicates'; type: 'array' }
  | { kind: 'member'; type: 'object'; name: string; value: Term }
  | { kind: 'someMember'; type: 'object'; name: Term; value: Term }
  | { kind: 'overlap'; options: Term[] }
  | { kind: 'recursion'; target: () => Term }
  | { kind: 'opaque'; reason: string };

export type Sized = 'string' | 'array' | 'object';

/** What a schema means: a set of JSON values. */
export type Term = Formula<Atom>;
export type Fact<Kind extends Atom['kind'] = Atom['kind']> = Literal<Extract<Atom, { kind: Kind }>>;

export function isFact<Kind extends Atom['kind']>(term: Term, kind: Kind): term is Fact<Kind> {
  return term.kind === 'literal' && term.atom.kind === kind;
}

/** Builds terms. Two schemas that share a builder share the terms for whatever they have in common. */
export class Terms extends Logic<Atom> {
  private readonly defined = new Map<string, Term>();
  private readonly beingDefined = new Set<string>();

  type(type: JsonType): Term {
    return this.atom(type, { kind: 'type', type });
  }

  /** The term applies to values of this type, and all others pass. */
  ifType(type: JsonType, term: Term): Term {
    return this.implies(this.type(type), term);
  }

  among(list: readonly unknown[]): Term {
    if (list.length === 0) return this.never;
    const values = new Map(list.map((value) => [keyOf(value, this.budget), value]));
    return this.atom(`among ${[...values.keys()].sort().join()}`, { kind: 'among', values });
  }

  /** A generated limit is one that generators write for "any integer" or "any number". */
  above(limit: JsonNumber, orEqual: boolean, isGenerated = false): Term {
    return this.atom(`above ${keyOf(limit)} ${String(orEqual)} ${String(isGenerated)}`, {
      kind: 'above',
      type: 'number',
      limit,
      orEqual,
      isGenerated,
    });
  }

  multiple(divisor: JsonNumber): Term {
    return this.atom(`multiple ${keyOf(divisor)}`, { kind: 'multiple', type: 'number', divisor });
  }

  size(type: Sized, least: number): Term {
    if (least === 0) return this.type(type);
    return this.atom(`size ${type} ${least}`, { kind: 'size', type, least });
  }

  pattern(source: string): Term {
    return this.atom(`pattern ${source}`, { kind: 'pattern', type: 'string', source });
  }

  format(name: string, format: StringFormat): Term {
    return this.atom(`format ${name}`, { kind: 'format', type: 'string', name, format });
  }

  /** There is an item at this index, and it is in `value`. */
  item(index: number, value: Term): Term {
    if (value === this.never) return value;
    return this.atom(`item ${index} ${value.id}`, { kind: 'item', type: 'array', index, value });
  }

  /** From this index on, at least so many items are in `value`. */
  someItems(from: number, value: Term, least = 1): Term {
    if (least === 0) return this.type('array');
    if (value === this.never) return value;
    if (value === this.always) return this.size('array', from + least);
    const atom = { kind: 'someItems', type: 'array', from, value, least } as const;
    return this.atom(`someItems ${from} ${value.id} ${least}`, atom);
  }

  duplicates(): Term {
    return this.atom('duplicates', { kind: 'duplicates', type: 'array' });
  }

  /** There is a member of this name, and it is in `value`. */
  member(name: string, value: Term = this.always): Term {
    if (value === this.never) return value;
    return this.atom(`member ${value.id} ${name}`, { kind: 'member', type: 'object', name, value });
  }

  /** There is a member whose name is in `name` and whose value is in `value`. */
  someMember(name: Term, value: Term): Term {
    if (name === this.never || value === this.never) return this.never;
    return this.atom(`someMember ${name.id} ${value.id}`, {
      kind: 'someMember',
      type: 'object',
      name,
      value,
    });
  }

  itemIfPresent(index: number, value: Term): Term {
    return this.not(this.item(index, this.not(value)));
  }

  everyItem(from: number, value: Term): Term {
    return this.not(this.someItems(from, this.not(value)));
  }

  memberIfPresent(name: string, value: Term): Term {
    return this.not(this.member(name, this.not(value)));
  }

  everyMember(name: Term, value: Term): Term {
    return this.not(this.someMember(name, this.not(value)));
  }

  /** At least two of the options hold. */
  overlap(options: Term[]): Term {
    if (options.length < 2) return this.never;
    return this.atom(`overlap ${idsOf(options)}`, { kind: 'overlap', options });
  }

  /** Something whose meaning is unknown, but which equals itself. */
  opaque(key: string, reason: string): Term {
    return this.atom(`opaque ${key}`, { kind: 'opaque', reason });
  }

  /** Builds the term for a key once. If it turns out to contain itself, the knot is tied lazily. */
  define(key: string, build: () => Term): Term {
    if (this.beingDefined.has(key)) {
      return this.atom(`recursion ${key}`, {
        kind: 'recursion',
        target: () => this.define(key, build),
      });
    }
    return cached(this.defined, key, () => {
      this.beingDefined.add(key);
      try {
        return this.budget.deeper(build);
      } finally {
        this.beingDefined.delete(key);
      }
    });
  }
}
