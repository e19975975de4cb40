import { cached } from '../cached';
import type { Schema } from '../document/constraints';
import type { SchemaNode } from '../document/node';
import { isArray } from '../json';
import type { Term, Terms } from './terms';

/** A schema that has a say about a value, provided that the value meets a condition. */
export interface Applied {
  node: SchemaNode;
  condition: Term;
  /** For each union on the way to the node, the branch that leads to it. */
  branches: ReadonlyMap<Schema[], number>;
}

/** Finds the schemas that apply to the same value as a node: through references, unions and `if`. */
export class Applicability {
  private readonly found = new Map<SchemaNode, Applied[]>();

  constructor(
    private readonly terms: Terms,
    private readonly termOf: (node: SchemaNode) => Term,
  ) {}

  /** The node itself comes first. Each condition presumes that the value satisfies that node. */
  of(node: SchemaNode): Applied[] {
    const { terms } = this;
    return cached(this.found, node, () => {
      const all = new Map([[node, applied(node, terms.always)]]);
      for (const outer of this.directlyBelow(node)) {
        for (const inner of terms.budget.deeper(() => this.of(outer.node))) {
          const condition = terms.and([outer.condition, inner.condition]);
          const earlier = all.get(inner.node);
          terms.budget.spend(inner.branches.size);
          all.set(
            inner.node,
            earlier
              ? applied(inner.node, terms.or([earlier.condition, condition]))
              : applied(inner.node, condition, [...outer.branches, ...inner.branches]),
          );
        }
      }
      return [...all.values()];
    });
  }

  private directlyBelow(node: SchemaNode): Applied[] {
    const { terms } = this;
    const {
      anyOf = [],
      oneOf = [],
      if: test,
      then = true,
      else: otherwise = true,
    } = node.constraints;
    const below = node.conjuncts.map((schema) => applied(node.child(schema), terms.always));
    for (const union of [anyOf, oneOf]) {
      for (const [index, schema] of union.entries()) {
        const branch = node.child(schema);
        below.push(applied(branch, this.termOf(branch), [[union, index]]));
      }
    }
    if (test !== undefined) {
      const passes = this.termOf(node.child(test));
      const sides = [then, otherwise];
      below.push(
        applied(node.child(test), passes, [[sides, 0]]),
        applied(node.child(then), passes, [[sides, 0]]),
        applied(node.child(otherwise), terms.not(passes), [[sides, 1]]),
      );
    }
    for (const [name, demand] of node.dependencies) {
      if (!isArray(demand)) below.push(applied(node.child(demand), terms.member(name)));
    }
    return below;
  }
}

function applied(node: SchemaNode, condition: Term, branches: [Schema[], number][] = []): Applied {
  return { node, condition, branches: new Map(branches) };
}
