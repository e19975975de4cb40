import { sortFew } from '@mcpward/model/internal';
import type { Budget } from './budget';
import { cached } from './cached';

export interface Literal<Atom> {
  id: number;
  kind: 'literal';
  atom: Atom;
  /** False for a negated atom. */
  holds: boolean;
}

export interface Junction<Atom> {
  id: number;
  kind: 'and' | 'or';
  parts: readonly Formula<Atom>[];
}

export type Formula<Atom> = Literal<Atom> | Junction<Atom>;

/**
 * Builds boolean formulas, with negation pushed down to the atoms. Equal formulas are the same
 * object, so comparing them costs nothing and any result about one can be remembered.
 */
export class Logic<Atom> {
  readonly always: Formula<Atom> = { id: 0, kind: 'and', parts: [] };
  readonly never: Formula<Atom> = { id: 1, kind: 'or', parts: [] };
  private nextId = 2;
  private readonly formulas = new Map<string, Formula<Atom>>();
  private readonly negations = new Map([
    [this.always, this.never],
    [this.never, this.always],
  ]);

  constructor(readonly budget: Budget) {}

  /** `key` is the same for two atoms only if they mean the same. */
  atom(key: string, atom: Atom): Formula<Atom> {
    this.budget.spend();
    return cached(this.formulas, key, () => ({
      id: this.nextId++,
      kind: 'literal',
      atom,
      holds: true,
    }));
  }

  and(parts: readonly Formula<Atom>[]): Formula<Atom> {
    return this.join('and', parts);
  }

  or(parts: readonly Formula<Atom>[]): Formula<Atom> {
    return this.join('or', parts);
  }

  implies(condition: Formula<Atom>, consequence: Formula<Atom>): Formula<Atom> {
    return this.or([this.not(condition), consequence]);
  }

  not(formula: Formula<Atom>): Formula<Atom> {
    return cached(this.negations, formula, () => {
      const negation: Formula<Atom> =
        formula.kind === 'literal'
          ? { id: this.nextId++, kind: 'literal', atom: formula.atom, holds: !formula.holds }
          : this.join(
              formula.kind === 'and' ? 'or' : 'and',
              this.budget.deeper(() => formula.parts.map((part) => this.not(part))),
            );
      if (!this.negations.has(negation)) this.negations.set(negation, formula);
      return negation;
    });
  }

  join(kind: 'and' | 'or', given: readonly Formula<Atom>[]): Formula<Atom> {
    const [decisive, neutral] =
      kind === 'and' ? [this.never, this.always] : [this.always, this.never];
    this.budget.spend(given.length);
    const effective = given.filter((formula) => formula !== neutral);
    if (effective.length <= 1) return effective[0] ?? neutral;

    const distinct = new Set<Formula<Atom>>();
    for (const formula of effective) {
      const flattened = formula.kind === kind ? formula.parts : [formula];
      this.budget.spend(flattened.length);
      for (const part of flattened) {
        const negation = this.negations.get(part);
        if (part === decisive || (negation && distinct.has(negation))) return decisive;
        distinct.add(part);
      }
    }
    const parts = [...distinct];
    if (parts.length <= 1) return parts[0] ?? neutral;
    return cached(this.formulas, `${kind} ${idsOf(parts)}`, () => ({
      id: this.nextId++,
      kind,
      parts,
    }));
  }
}

/** A key for a collection, whatever its order. */
export function idsOf(items: readonly { id: number }[]): string {
  return sortFew(items.map(({ id }) => id)).join();
}
