import { confirmerFor } from './ajv/confirm';
import { cached } from './cached';
import { Engine, type Answer, type EngineOptions, type SchemaSource } from './engine';

export interface Question {
  accepted: SchemaSource[];
  rejected: SchemaSource[];
  /** With `declared`, a value has only properties that the first accepting schema declares. */
  properties?: 'all' | 'declared' | undefined;
  /** Asks for a witness: a value that ajv, too, accepts under one root schema and rejects under another. */
  witness?: { acceptedBy: unknown; rejectedBy: unknown } | undefined;
}

/** An undecided search for a witness has the values that ajv turned down. */
export type Finder = (question: Question) => Answer & { unconfirmed?: unknown[] };

/** How many values ajv may turn down before the question is given up. */
const attempts = 4;

/**
 * Looks for values that some schemas accept and others reject, by default heedless of generated limits.
 * Questions share what was learned about their schemas, but each search has a budget of its own.
 */
export function createFinder(options: EngineOptions = {}): Finder {
  const engine = new Engine({ safeNumbers: true, ...options });
  const { terms } = engine;
  const confirmers = new Map<unknown, ReturnType<typeof confirmerFor>>();
  // A witness must hold for the schemas as they are written, with nothing standing in.
  const ajvAccepts = (root: unknown, value: unknown): boolean | undefined =>
    cached(confirmers, root, () => confirmerFor(root, { ...options, standIns: undefined }))(value);

  return ({ accepted, rejected, properties, witness }) => {
    const unconfirmed: unknown[] = [];
    while (unconfirmed.length < attempts) {
      const answer = engine.find(() =>
        terms.and([
          ...accepted.map((source) => engine.term(source)),
          ...rejected.map((source) => terms.not(engine.term(source))),
          properties === 'declared' && accepted[0] ? engine.declared(accepted[0]) : terms.always,
          terms.not(terms.among(unconfirmed)),
        ]),
      );
      if (answer.verdict !== 'found') {
        if (unconfirmed.length === 0) return answer;
        // No further value is no proof, since the engine and ajv disagree.
        if (answer.verdict === 'none') break;
        return { ...answer, unconfirmed };
      }
      const { value } = answer;
      const isConfirmed =
        !witness ||
        (ajvAccepts(witness.acceptedBy, value) === true &&
          ajvAccepts(witness.rejectedBy, value) === false);
      if (isConfirmed) return answer;
      unconfirmed.push(value);
    }
    const reason = 'a value seems to tell the schemas apart, but ajv cannot confirm it';
    return { verdict: 'undecided', reason, unconfirmed };
  };
}
