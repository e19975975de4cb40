import { makeComparable } from '@mcpward/classifier/partial';
import {
  McpwardError,
  type Contract,
  type Result,
  type Snapshot,
  type Subject,
} from '@mcpward/model';
import { cloneJson } from '@mcpward/model/internal';
import { walkSchema } from '@mcpward/schema';
import type { ClientKind } from './client-pins';
import { offeredPin } from './offered-pin';
import { deniedTools } from './policy/access';
import { review, snapshotOf, type Review, type ReviewOptions } from './review';
import { settingsOf, type Settings } from './settings';
import { subjectKey } from './subjects';

/** What `startGuard` wants of its judge. */
export interface Ruling {
  fails: boolean;
  withhold: Subject[];
  /** Those of them that `allow` or `deny` keeps back. */
  denied: Subject[];
  /** The pin as it is to be served. */
  pinned: Contract;
}

export interface JudgeOptions extends ReviewOptions {
  /** Is told of each review, to log it or show it to a person. */
  onReview?: (review: Review) => void;
}

/** A `judge` for `startGuard`, which reviews each live contract against this pin. */
export function guardJudge(
  pin: Contract | Snapshot,
  { onReview, ...options }: JudgeOptions = {},
): (live: Contract, client?: ClientKind) => Promise<Ruling> {
  const rule = createRuler(settingsOf(options.policy ?? {}, options.server ?? 'default'));
  return async (sent, client) => {
    const pinned = offeredPin(snapshotOf(pin), sent, client);
    // The client chooses the revision, so another one is no change by the server.
    const contract = { ...sent, protocolVersion: pinned.contract.protocolVersion };
    const outcome = await review(pinned, contract, options);
    onReview?.(outcome);
    return rule({ ...outcome, pinned, live: { contract } });
  };
}

interface Compared extends Pick<Review, 'results' | 'withheld'> {
  pinned: Snapshot;
  live: Snapshot;
  /** Puts a contract from an earlier comparison in the terms of this one. */
  restate?: (earlier: Contract) => Contract;
}

/** Turns each comparison of a session into a ruling, and remembers what the server has proved of its pin. */
export function createRuler({
  volatile,
  ...access
}: Pick<Settings, 'volatile' | 'allow' | 'deny'>): (compared: Compared) => Ruling {
  let proved: Contract | undefined;
  return ({ pinned, live, results, withheld, restate = (earlier) => earlier }) => {
    const { reviewed, served } = makeComparable(pinned, live, { volatile }).servable(
      proved && restate(proved),
    );
    const denied = deniedTools(live.contract, access);
    const withhold = new Map([...withheld, ...denied].map((each) => [subjectKey(each), each]));
    const ruled = { ...ruling(results, served), withhold: [...withhold.values()], denied };
    proved = reviewed;
    return ruled;
  };
}

/** Throws if anything could not be checked, so that the guard serves nothing. */
function ruling(results: readonly Result[], servable: Contract): Pick<Ruling, 'fails' | 'pinned'> {
  const unchecked = results.find(({ status }) => status === 'error');
  if (unchecked) throw new McpwardError(unchecked.message, unchecked);
  return {
    fails: results.some(({ status }) => status === 'fail'),
    pinned: withRoomForNewFields(servable, results),
  };
}

/**
 * Clients check each result against the output schema that they were served. A field that the server
 * has added is no failing change, so the pinned schema must not forbid it.
 */
function withRoomForNewFields(reviewed: Contract, results: readonly Result[]): Contract {
  const changed = new Set(results.filter(changesOutput).map(({ subject }) => subject.name));
  if (changed.size === 0) return reviewed;
  const served = cloneJson(reviewed);
  for (const { outputSchema } of served.tools?.filter(({ name }) => changed.has(name)) ?? []) {
    walkSchema(outputSchema, (node) => {
      if (node.additionalProperties === false) delete node.additionalProperties;
      if (node.unevaluatedProperties === false) delete node.unevaluatedProperties;
    });
  }
  return served;
}

function changesOutput({ id, pointer }: Result): boolean {
  return id.endsWith('breaking_schema_change') && pointer.startsWith('/outputSchema');
}
