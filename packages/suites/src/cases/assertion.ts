import type { Finding, JsonObject, RuleInfo, Subject } from '@mcpward/model';
import type { Answer } from '../call';
import type { Expectations, SuiteOptions } from './suite';

/** One case and its reply, with saved values filled in. */
export interface Exchange {
  subject: Subject;
  expect: Expectations;
  answer: Answer;
  /** What paths are rooted at: the result, or `{ error }` for a protocol error. */
  reply: JsonObject;
  /** The tool's definition, if the case is about a listed tool. */
  tool?: JsonObject;
  protocolVersion: string;
  options: SuiteOptions;
  /** The golden files that earlier cases of this run have written or confirmed. */
  settledGoldens: Set<string>;
}

export type Verdict = Partial<Finding> & Pick<Finding, 'kind' | 'message'>;

/** A rule that judges the reply to a case. It gives no verdict on a case that does not concern it. */
export interface Assertion extends RuleInfo {
  judge: (exchange: Exchange) => Verdict[] | Promise<Verdict[]>;
}
