import type { Dialect } from './document/dialect';
import { schemaFaults } from './document/faults';
import type { EngineOptions } from './engine';
import { createFinder } from './finder';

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
  // Whatever a remote reference points to, it equals itself. The search doubts one that matters.
  const [fault] = [sub, sup].flatMap((schema) => schemaFaults(schema, reading, 'remote'));
  if (fault !== undefined) return { verdict: 'undecided', reason: fault };

  const answer = createFinder(reading)({
    accepted: [{ root: sub }],
    rejected: [{ root: sup }],
    properties: options.properties,
    witness: { acceptedBy: sub, rejectedBy: sup },
  });
  if (answer.verdict === 'none') return { verdict: 'included' };
  if (answer.verdict === 'found') return { verdict: 'not-included', witness: answer.value };
  return { verdict: 'undecided', reason: answer.reason };
}
