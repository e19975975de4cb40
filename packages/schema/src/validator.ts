import { ajvErrorsFor } from './ajv/confirm';
import { toProblem, type Problem } from './ajv/problem';
import type { Undecided } from './budget';
import type { Dialect } from './document/dialect';
import { Engine } from './engine';

export type Validation =
  { verdict: 'valid' } | { verdict: 'invalid'; problems: Problem[] } | Undecided;

const mostProblems = 20;
const mostExtraSteps = 10_000_000;

/** Validates within a budget, and never throws. ajv is compiled only to say what is wrong. */
export function createValidator(
  schema: unknown,
  options: { dialect?: Dialect; formats?: boolean } = {},
): (value: unknown) => Validation {
  const engine = new Engine(options);
  const { budget, solver } = engine;
  const errorsOf = ajvErrorsFor(schema, options);
  return (value) => {
    const isValid = budget.answer(() => {
      budget.admit(value);
      // A tool's result can be far larger than any schema: it gets a step for each character.
      budget.grant(Math.min(JSON.stringify([value]).length, mostExtraSteps));
      return solver.accepts(engine.term({ root: schema }), value);
    });
    if (typeof isValid !== 'boolean') return isValid;
    if (isValid) return { verdict: 'valid' };
    const problems = (errorsOf(value) ?? []).slice(0, mostProblems).map(toProblem);
    return {
      verdict: 'invalid',
      problems:
        problems.length > 0 ? problems : [{ pointer: '', message: 'must match the schema' }],
    };
  };
}
