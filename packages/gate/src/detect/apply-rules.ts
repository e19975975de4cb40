import { masker } from '@mcpward/canonicalize/internal';
import type { Contract, Finding, Rule } from '@mcpward/model';
import { missingFact } from '@mcpward/model/internal';
import type { Comparison, Dependency } from '../dependency';
import type { Settings } from '../settings';
import { runnable, runRules } from './run-rules';
import { byPlace, byWords, subtract, type Key } from './subtract';

type Peers = Readonly<Record<string, Contract>>;

export interface Situation {
  settings: Settings;
  comparison?: Comparison;
  peers: { pinned: Peers; live: Peers };
  signal?: AbortSignal;
}

/** Runs rules on one dependency. Gives the findings to show, and those of them that its pin did not have. */
export async function applyRules(
  rules: readonly Rule[],
  { name, facts, subject, inFull, isSpurious, expand, redact = (finding) => finding }: Dependency,
  { settings, comparison, peers, signal }: Situation,
): Promise<{ shown: Finding[]; introduced: Finding[] }> {
  const changes = comparison?.findings.flatMap(({ change }) => change ?? []) ?? [];
  const shared = {
    server: name,
    subject,
    settings,
    expand,
    signal,
    pinned: comparison?.pinned.contract,
  };
  const now = { ...shared, ...facts, peers: peers.live, changes };
  const found = (await runRules(rules, now))
    .map(redact)
    .filter((finding) => finding.kind !== 'fault' || !isSpurious?.(finding));
  if (!comparison) return { shown: found, introduced: [] };

  // A rule that reads what no pin holds, such as a recording, has nothing to subtract.
  const then = { ...shared, ...comparison.pinned, peers: peers.pinned };
  const comparable = new Map(
    runnable(rules, now)
      .filter((rule) => !missingFact(rule, then))
      .map((rule) => [rule.id, rule]),
  );
  const faults = comparison.isSame
    ? []
    : found.filter(({ kind, id }) => kind === 'fault' && comparable.has(id));
  const faulted = new Set(faults.map(({ id }) => id));
  const known = await runRules(
    rules.filter(({ id }) => faulted.has(id)),
    then,
  );

  const isStrict = ({ id }: Finding): boolean => comparable.get(id)?.failsUnreviewed === true;
  const mask = masker(settings.volatile);
  const keys: Key[] = [
    (fault) => mask(byPlace(fault) + byWords(fault)),
    // A reviewed text that only moved is not new.
    (fault) => mask(byWords(fault)),
  ];
  // With no change, only volatile text differs. A rule that measures it could never be satisfied by a new pin.
  if (changes.length === 0) keys.push((fault) => (isStrict(fault) ? byWords : byPlace)(fault));
  const fresh = new Set([
    ...subtract(faults, known.filter(({ kind }) => kind === 'fault').map(redact), keys),
    ...faults.filter((fault) => isStrict(fault) && comparison.isInNewText?.(fault)),
  ]);
  for (const fault of fresh) if (isStrict(fault)) fault.unreviewed = true;

  const isShown = (finding: Finding): boolean =>
    inFull === true ||
    fresh.has(finding) ||
    finding.kind === 'error' ||
    !comparable.has(finding.id);
  return { shown: found.filter(isShown), introduced: [...fresh] };
}
