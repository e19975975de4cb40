import { hasExactNumber, parsePointer, toPointer } from '@mcpward/model/internal';
import type { ValidateFunction } from 'ajv';
import { createAjv } from './ajv/create';
import { toProblem, type Problem } from './ajv/problem';
import { rounded } from './ajv/rounded';
import { Budget, Doubt, orDoubt } from './budget';
import { cached } from './cached';
import { dialectOf, type Dialect } from './document/dialect';
import { SchemaDocument } from './document/document';
import { declaresDraft4 } from './document/draft-04';
import { isSchema, walkSchema } from './document/subschemas';
import { isArray, memberOf, quote } from './json';
import { flagsFor } from './text/syntax';

const metaSchemas: Record<Dialect, string> = {
  'draft-07': 'http://json-schema.org/draft-07/schema',
  '2019-09': 'https://json-schema.org/draft/2019-09/schema',
  '2020-12': 'https://json-schema.org/draft/2020-12/schema',
};
const metaValidators = new Map<Dialect, ValidateFunction>();

/**
 * What makes a schema invalid in its own dialect. A remote reference is no problem, and a dialect
 * that is not supported cannot be checked: that is one problem, at `/$schema`.
 */
export function schemaProblems(schema: unknown, options: { dialect?: Dialect } = {}): Problem[] {
  if (!isSchema(schema)) return [{ pointer: '', message: 'must be an object or a boolean' }];
  const budget = new Budget();
  const problems = budget.answer(() => {
    budget.admit(schema);
    const dialect = dialectOf(schema, options.dialect);
    const document = orDoubt(() => new SchemaDocument(schema, { dialect }, budget));
    if (document instanceof Doubt) return [{ pointer: '/$schema', message: document.message }];
    const malformed = metaSchemaProblems(schema, document.dialect).filter(
      ({ pointer }) => !(declaresDraft4(schema) && isBooleanBound(schema, pointer)),
    );
    return [...malformed, ...meaningProblems(document)];
  });
  return isArray(problems) ? problems : [{ pointer: '', message: problems.reason }];
}

function isBooleanBound(schema: unknown, pointer: string): boolean {
  const value = parsePointer(pointer).reduce<unknown>(memberOf, schema);
  return /\/exclusiveM(in|ax)imum$/.test(pointer) && typeof value === 'boolean';
}

function metaSchemaProblems(schema: unknown, dialect: Dialect): Problem[] {
  const validate = cached(metaValidators, dialect, () =>
    createAjv(dialect, { allErrors: true, validateFormats: false }).compile({
      $ref: metaSchemas[dialect],
    }),
  );
  if (validate(hasExactNumber(schema) ? rounded(schema) : schema)) return [];
  // Where a meta-schema offers alternatives, ajv faults each. The first at the deepest place says most.
  const byPointer = new Map<string, Problem>();
  for (const error of validate.errors ?? [])
    cached(byPointer, error.instancePath, () => toProblem(error));
  for (const pointer of [...byPointer.keys()]) {
    for (const { index } of pointer.matchAll(/\//g)) byPointer.delete(pointer.slice(0, index));
  }
  return [...byPointer.values()];
}

/** What a meta-schema cannot see: dangling references, loops and broken patterns. */
function meaningProblems(document: SchemaDocument): Problem[] {
  const problems: Problem[] = [];
  let hasLoop = false;
  walkSchema(document.schema, (schema, path) => {
    const node = document.node(schema);
    const report = (message: string, ...keys: string[]): void => {
      problems.push({ pointer: toPointer([...path, ...keys]), message });
    };
    for (const { keyword, reason, kind } of node.faults)
      if (kind === 'dangling') report(reason, keyword);

    const { pattern, patternProperties = {} } = node.constraints;
    const checkPattern = (source: string, ...keys: string[]): void => {
      if (flagsFor(source) === undefined)
        report(`${quote(source)} is not a regular expression`, ...keys);
    };
    if (pattern !== undefined) checkPattern(pattern, 'pattern');
    for (const source of Object.keys(patternProperties))
      checkPattern(source, 'patternProperties', source);

    const loop = hasLoop ? undefined : orDoubt(() => node.refuseLoops());
    if (loop instanceof Doubt) report(loop.message);
    hasLoop ||= loop instanceof Doubt;
  });
  return problems;
}
