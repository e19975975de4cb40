import {
  pinnedLists,
  entriesOf,
  isObject,
  type Contract,
  type Plugin,
  type Result,
  type Snapshot,
  type Subject,
} from '@mcpward/model';
import { examine } from './detect/examine';
import { checkOptions, rulesOf } from './plugins';
import { deniedTools } from './policy/access';
import { checkWords } from './policy/check-words';
import { decide, type Verdict } from './policy/decide';
import { toWithhold } from './policy/withhold';
import { serverDependency } from './server/dependency';
import { checkUses } from './server/uses';
import { settingsOf, type Policy } from './settings';
import { subjectKey } from './subjects';

export interface ReviewOptions {
  /** Plain data, in the shape of `mcpward.yaml`. */
  policy?: Policy;
  plugins?: readonly Plugin[];
  /** The other servers that the same agent uses, by name. */
  peers?: Readonly<Record<string, Contract>>;
  /** This server's name in the policy and in the results. `default` if left out. */
  server?: string;
  /** As YYYY-MM-DD, for the `until` of an `ignore` entry. By default, the date in UTC. */
  today?: string;
}

export interface Review {
  /** Whether `mcpward diff` would exit 0: nothing fails, and everything could be checked. */
  passed: boolean;
  /** As in the JSON report. They hold the server's raw text. */
  results: Result[];
  /** Names these changes, as for `mcpward baseline --accept`. Absent if there is nothing to accept. */
  reviewId?: string;
  /** What a guard does not let a client use. A `server` subject stands for all. */
  withheld: Subject[];
}

/** Gives the verdict of `mcpward diff` on a server, from its pin and what it offers now. */
export async function review(
  pinned: Contract | Snapshot,
  live: Contract | Snapshot,
  { policy = {}, plugins = [], peers, server, today }: ReviewOptions = {},
): Promise<Review> {
  const name = server ?? 'default';
  const settings = settingsOf(policy, name);
  checkWords(settings);
  const rules = plugins.flatMap(rulesOf);
  await checkOptions(rules, [name], { policy });

  const sides = { pinned: snapshotOf(pinned, live), live: snapshotOf(live, pinned) };
  const facts = { identity: sides.live.identity };
  const dependency = serverDependency(name, { ...sides, facts });
  const examined = await examine([dependency], { policy, rules, peers });
  const misspelt = checkUses(name, settings, sides.pinned.contract);
  const evidence = { ...examined, findings: [...misspelt, ...examined.findings] };
  const coverage = { only: server === undefined && !policy.servers ? undefined : [name] };
  const verdict = decide(evidence, { policy, today, coverage });

  const withheld = [
    ...(isUnchecked(verdict) ? [{ kind: 'server', name } as const] : []),
    ...toWithhold(verdict.failing, evidence),
    ...neverPinned(sides.pinned.contract, sides.live.contract),
    ...deniedTools(sides.live.contract, settings),
  ];
  const { passed, results, reviewId } = verdict;
  return {
    passed,
    results,
    ...(reviewId && { reviewId }),
    withheld: [...new Map(withheld.map((subject) => [subjectKey(subject), subject])).values()],
  };
}

/** A bare contract says nothing of which code answers, so that is not compared. */
export function snapshotOf(side: Contract | Snapshot, other: Contract | Snapshot = {}): Snapshot {
  if (isSnapshot(side)) return side;
  return isSnapshot(other) ? { contract: side, unrecorded: ['identity'] } : { contract: side };
}

/** A server's own JSON may have a member named `contract`, which must not hide its lists. */
function isSnapshot(side: Contract | Snapshot): side is Snapshot {
  const ownMembers = ['instructions', ...pinnedLists.map(({ member }) => member)];
  return (
    'contract' in side && isObject(side.contract) && !ownMembers.some((member) => member in side)
  );
}

function isUnchecked({ results }: Verdict): boolean {
  return results.some(({ status }) => status === 'error');
}

/** A result may link to a concrete resource that no pin has, so one is not withheld for being new. */
function neverPinned(pinned: Contract, live: Contract): Subject[] {
  const known = new Set(entriesOf(pinned).map(({ subject }) => subjectKey(subject)));
  return entriesOf(live)
    .map(({ subject }) => subject)
    .filter((subject) => subject.kind !== 'resource' && !known.has(subjectKey(subject)));
}
