import { hasExactNumber } from '@mcpward/model/internal';
import type { ErrorObject } from 'ajv';
import { Budget } from '../budget';
import { SchemaDocument } from '../document/document';
import type { Reading } from '../document/node';
import { Engine } from '../engine';
import { compileErrors, compileVerdict } from './compile';
import { rounded } from './rounded';

/**
 * ajv's own verdict on a value, or nothing if it has none. The schema is compiled on first use.
 * ajv would round an exact number, so there the verdict is that of a fresh engine, with no search.
 */
export function confirmerFor(
  schema: unknown,
  options: Reading = {},
): (value: unknown) => boolean | undefined {
  const accepts = lazily(compileVerdict, schema, options);
  return (value) => {
    const verdict = new Budget().answer(() =>
      hasExactNumber([schema, value]) ? evaluate(schema, value, options) : accepts(value),
    );
    return typeof verdict === 'boolean' ? verdict : undefined;
  };
}

function evaluate(root: unknown, value: unknown, options: Reading): boolean {
  const engine = new Engine(options);
  return engine.solver.accepts(engine.term({ root }), value);
}

/** ajv's errors for a value, or nothing if it has no verdict within a budget. */
export function ajvErrorsFor(
  schema: unknown,
  options: Reading,
): (value: unknown) => ErrorObject[] | undefined {
  const errorsOf = lazily(compileErrors, schema, options);
  return (value) => errorsOf(hasExactNumber(value) ? rounded(value) : value);
}

/** A check that is compiled on first use, and gives nothing where ajv has no answer within a budget. */
function lazily<Outcome>(
  compile: (document: SchemaDocument, budget: Budget) => (value: unknown) => Outcome,
  schema: unknown,
  options: Reading,
): (value: unknown) => Outcome | undefined {
  const budget = new Budget();
  let check: ((value: unknown) => Outcome) | undefined;
  let isTried = false;

  function outcomeFor(value: unknown): Outcome | undefined {
    // A schema that fails to compile is not tried again.
    if (!isTried) {
      isTried = true;
      check = compile(new SchemaDocument(schema, options, budget), budget);
    }
    return check?.(value);
  }

  return (value) => {
    try {
      const answer = budget.answer(() => ({ outcome: outcomeFor(value) }));
      return 'outcome' in answer ? answer.outcome : undefined;
    } catch {
      // ajv throws on some valid schemas and values, such as an object with a member named `valueOf`.
      return undefined;
    }
  };
}
