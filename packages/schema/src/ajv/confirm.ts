import { hasExactNumber } from '@mcpward/model/internal';
import type { ErrorObject, Options, ValidateFunction } from 'ajv';
import { Budget } from '../budget';
import { SchemaDocument } from '../document/document';
import type { Reading } from '../document/node';
import { Engine } from '../engine';
import { isArray } from '../json';
import { compile } from './compile';
import { rounded } from './rounded';

/**
 * ajv's own verdict on a value, or nothing if it has none. The schema is compiled on first use.
 * ajv would round an exact number, so there the verdict is that of a fresh engine, with no search.
 */
export function confirmerFor(
  schema: unknown,
  options: Reading = {},
): (value: unknown) => boolean | undefined {
  const errorsOf = ajvErrorsFor(schema, options, { messages: false });
  return (value) => {
    const verdict = new Budget().answer(() => {
      if (hasExactNumber([schema, value])) return evaluate(schema, value, options);
      const errors = errorsOf(value);
      return errors && errors.length === 0;
    });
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
  ajvOptions: Options,
): (value: unknown) => ErrorObject[] | undefined {
  const budget = new Budget();
  let validate: ValidateFunction | undefined;
  let isTried = false;

  function errorsIn(value: unknown): ErrorObject[] | undefined {
    // A schema that fails to compile is not tried again.
    if (!isTried) {
      isTried = true;
      validate = compile(new SchemaDocument(schema, options, budget), ajvOptions, budget);
    }
    return validate?.(hasExactNumber(value) ? rounded(value) : value)
      ? []
      : (validate?.errors ?? undefined);
  }

  return (value) => {
    try {
      const errors = budget.answer(() => errorsIn(value));
      return isArray(errors) ? errors : undefined;
    } catch {
      // ajv throws on some valid schemas and values, such as an object with a member named `valueOf`.
      return undefined;
    }
  };
}
