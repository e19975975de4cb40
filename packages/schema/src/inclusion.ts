import { confirmerFor } from './ajv/confirm';
import type { Dialect } from './document/dialect';
import { schemaFaults } from './document/faults';
import { Engine, type EngineOptions } from './engine';

export interface InclusionOptions {
  /** The dialect of a schema that has no `$schema`. The default is 2020-12. */
  dialect?: Dialect;
  /** Whether well-known `format`s are enforced. By default they are annotations. */
  formats?: boolean;
  /**
   * `all`, the default, considers every JSON value. `declared` considers only what a caller of `sub`
   * would send: the properties that it declares, unless it is open. The limits that generators
   * spell out, such as ±(2^53 − 1), then exclude nothing.
   */
  properties?: 'all' | 'declared';
}

export type Inclusion =
  | { verdict: 'included' }
  | { verdict: 'not-included'; witness: unknown }
  | { verdict: 'undecided'; reason: string };

/** How many witnesses ajv may turn down before the question is given up. */
const attempts = 4;

/**
 * Does `sup` accept every value that `sub` accepts? The answer is a proof, a value that shows
 * otherwise, or the reason why neither was found. It never fetches a reference.
 */
export function checkInclusion(
  sub: unknown,
  sup: unknown,
  options: InclusionOptions = {},
): Inclusion {
  const declared = options.properties === 'declared';
  const reading: EngineOptions = {
    ...options,
    safeNumbers: declared,
    ignoreDraft7Siblings: !declared,
  };
  const [fault] = [sub, sup].flatMap((schema) => schemaFaults(schema, reading));
  if (fault !== undefined) return { verdict: 'undecided', reason: fault };

  const engine = new Engine(reading);
  const { terms } = engine;
  const [inSub, inSup] = [confirmerFor(sub, reading), confirmerFor(sup, reading)];
  const unconfirmed: unknown[] = [];
  while (unconfirmed.length < attempts) {
    const answer = engine.find(() =>
      terms.and([
        engine.term({ root: sub }),
        terms.not(engine.term({ root: sup })),
        declared ? engine.declared({ root: sub }) : terms.always,
        terms.not(terms.among(unconfirmed)),
      ]),
    );
    if (answer.verdict !== 'found') {
      if (unconfirmed.length > 0) break;
      return answer.verdict === 'none' ? { verdict: 'included' } : answer;
    }
    if (inSub(answer.value) === true && inSup(answer.value) === false) {
      return { verdict: 'not-included', witness: answer.value };
    }
    unconfirmed.push(answer.value);
  }
  return {
    verdict: 'undecided',
    reason: 'a value seems to tell the schemas apart, but ajv cannot confirm it',
  };
}
