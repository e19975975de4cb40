import { Budget } from '../budget';
import { isArray, quote } from '../json';
import { flagsFor } from '../text/syntax';
import { SchemaDocument } from './document';
import type { Fault, SchemaNode, Reading } from './node';
import { subschemasOf } from './subschemas';

/**
 * Why parts of a schema have no known meaning, as sorted clauses that name no position: malformed
 * keywords and patterns, references that lead nowhere, loops. Unused definitions are left out.
 */
export function schemaFaults(
  schema: unknown,
  reading: Reading = {},
  excused?: Fault['kind'],
): string[] {
  const budget = new Budget();
  const faults = budget.answer(() => {
    const reasons = new Set<string>();
    const reached = new Set([new SchemaDocument(schema, reading, budget).node()]);
    for (const node of reached) {
      node.refuseLoops();
      for (const reason of faultsIn(node, excused)) reasons.add(reason);
      const below = subschemasOf({ ...node.constraints }).map((child) => child.schema);
      for (const child of [...node.conjuncts, ...below]) reached.add(node.child(child));
    }
    return [...reasons].sort();
  });
  return isArray(faults) ? faults : [faults.reason];
}

function faultsIn({ faults, constraints }: SchemaNode, excused?: Fault['kind']): string[] {
  const { pattern = [], patternProperties = {} } = constraints;
  const broken = [pattern, Object.keys(patternProperties)]
    .flat()
    .filter((source) => flagsFor(source) === undefined);
  return [
    ...faults.filter(({ kind }) => kind !== excused).map(({ reason }) => reason),
    ...broken.map((source) => `the pattern ${quote(source)} is not a regular expression`),
  ];
}
