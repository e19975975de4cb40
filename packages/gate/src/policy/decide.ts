import {
  groupBy,
  plural,
  type Finding,
  type Outline,
  type Result,
  type RuleInfo,
} from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import type { Evidence } from '../dependency';
import { gateRules, lockRule } from '../own-rules';
import { levelOf, settingsOf, type Locate, type Policy } from '../settings';
import { hasExpired } from './ignore';
import { judge, type Terms } from './judge';
import { combinedId, reviewIdOf } from './review-id';
import { staleIgnores, type Coverage } from './stale-ignores';

export interface DecideOptions {
  policy?: Policy;
  /** As YYYY-MM-DD, for the `until` of an `ignore` entry. By default, the date in UTC. */
  today?: string;
  /** The dependencies that are being pinned as they are now. No fault of theirs fails. */
  accepted?: readonly string[];
  /** Without it, no `ignore` entry is called unused. */
  coverage?: Coverage;
  locate?: Locate;
}

export interface Verdict {
  /** Nothing fails, and everything could be checked. */
  passed: boolean;
  results: Result[];
  /** The findings behind the results that fail. */
  failing: ReadonlySet<Finding>;
  /** The rules behind the results that found something. */
  rules: RuleInfo[];
  /** One for each dependency with news that is not accepted yet. A review is needed if some of it fails. */
  reviews: { name: string; id: string; isNeeded: boolean }[];
  /** Accepts all of those. */
  reviewId?: string;
  /** Each dependency that was compared, by name, if any of them has news. */
  outlines: ReadonlyMap<string, Outline>;
}

/** Applies policy to the evidence. It does nothing else, so it can be asked again with more accepted. */
export function decide(evidence: Evidence, options: DecideOptions = {}): Verdict {
  const { policy = {}, accepted = [], today = new Date().toISOString().slice(0, 10) } = options;
  const { ignore: entries = [] } = policy;
  const ignore = entries.filter((entry) => !hasExpired(entry, today));
  const terms = new Map<string, Terms>();
  const termsOf = (name: string): Terms => {
    const own = terms.get(name) ?? {
      ...settingsOf(policy, name),
      ignore,
      isAccepted: accepted.includes(name),
    };
    terms.set(name, own);
    return own;
  };

  const judged = [
    ...evidence.findings,
    ...silencedDrift(evidence.findings, termsOf),
    ...staleIgnores(entries, evidence, { ...options, today }),
  ].flatMap((finding) => {
    const result = judge(finding, termsOf(finding.server));
    return result ? [{ finding, result }] : [];
  });
  const results = judged.map(({ result }) => result);
  const failing = new Set(
    judged.filter(({ result }) => result.status === 'fail').map(({ finding }) => finding),
  );
  const reviews = (evidence.news ?? []).flatMap((news) => {
    const id = accepted.includes(news.name) ? undefined : reviewIdOf(news);
    const isNeeded = news.findings.some((finding) => failing.has(finding));
    return id === undefined ? [] : [{ name: news.name, id, isNeeded }];
  });
  return {
    passed: results.every(({ status }) => status !== 'fail' && status !== 'error'),
    results,
    failing,
    rules: rulesBehind(
      judged.map(({ finding }) => finding),
      evidence.rules,
    ),
    reviews,
    reviewId: combinedId(reviews.map(({ id }) => id)),
    outlines: outlinesOf(evidence),
  };
}

function outlinesOf({ news = [] }: Evidence): Map<string, Outline> {
  if (news.every(({ findings }) => findings.length === 0)) return new Map();
  return new Map(news.flatMap(({ name, outline }) => (outline ? [[name, outline()]] : [])));
}

/** A pass for each dependency whose changes are all of rules that are off, so that its comparison still shows. */
function silencedDrift(findings: readonly Finding[], termsOf: (name: string) => Terms): Finding[] {
  const changes = findings.filter(({ change }) => change);
  return [...groupBy(changes, ({ server }) => server)]
    .filter(([name, own]) => own.every(({ id }) => levelOf(id, termsOf(name)) === 'off'))
    .map(([name, { length }]) =>
      createFinding('pass', lockRule, name, {
        message: `No drift, apart from ${plural(length, 'change')} whose rule is off.`,
      }),
    );
}

function rulesBehind(findings: readonly Finding[], ran: readonly RuleInfo[] = []): RuleInfo[] {
  const known = new Map([...gateRules, ...ran].map((rule) => [rule.id, rule]));
  const ids = new Set(findings.filter(({ kind }) => kind !== 'pass').map(({ id }) => id));
  return [...ids].flatMap((id) => known.get(id) ?? []).map(infoOf);
}

/** What may be shown of a rule. */
export function infoOf({ id, severity, summary, help, owasp }: RuleInfo): RuleInfo {
  return { id, severity, summary, help, owasp };
}
