import type { Contract, Finding, Rule } from '@mcpward/model';
import { serverOfPin } from '../client-pins';
import type { Comparison, Dependency, Evidence, News } from '../dependency';
import { examineFlows } from '../flow';
import { settingsOf, type Policy } from '../settings';
import { applyRules } from './apply-rules';

const serverRules = async (): Promise<readonly Rule[]> => (await import('./built-in')).builtInRules;

export interface ExamineOptions {
  /** Says which rules are on, and with what options. What fails is decided later. */
  policy?: Policy;
  /** Run beside the built-in rules, and even where nothing has changed. */
  rules?: readonly Rule[];
  /** The servers that the agent also uses, and that are not examined. */
  peers?: Readonly<Record<string, Contract>>;
}

/** Compares each dependency with its pin, runs the rules, and keeps what the pin did not already have. */
export async function examine(
  dependencies: readonly Dependency[],
  { policy = {}, rules: added = [], peers = {} }: ExamineOptions = {},
): Promise<Required<Evidence>> {
  const comparisons = new Map<string, Comparison>();
  for (const { name, compare } of dependencies) {
    if (compare) comparisons.set(name, await compare(settingsOf(policy, name)));
  }
  const live = new Map(Object.entries(peers));
  for (const { name, facts } of dependencies) if (facts.contract) live.set(name, facts.contract);
  // A peer with no pin is on both sides, so what it brings is reported on it alone.
  const pinned = new Map(live);
  for (const [name, comparison] of comparisons) {
    if (comparison.pinned.contract) pinned.set(name, comparison.pinned.contract);
  }

  const { opened = [], standing = [] } =
    (await examineFlows(dependencies, comparisons, { contracts: live, policy })) ?? {};

  const findings: Finding[][] = [];
  const news: News[] = [];
  const ran = new Set<Rule>();
  for (const dependency of dependencies) {
    const { name, inFull, inTime, builtInRules = serverRules } = dependency;
    const comparison = comparisons.get(name);
    const builtIn = comparison?.isSame && !inFull ? [] : await builtInRules();
    const rules = [...builtIn, ...added];
    const situation = {
      settings: settingsOf(policy, name),
      comparison,
      peers: { pinned: othersThan(name, pinned), live: othersThan(name, live) },
    };
    const apply = (signal?: AbortSignal): ReturnType<typeof applyRules> =>
      applyRules(rules, dependency, { ...situation, signal });
    const { shown, introduced } = await (inTime ? inTime(apply) : apply());
    for (const rule of rules) ran.add(rule);
    findings.push(comparison?.findings ?? [], shown);
    if (!comparison) continue;
    const changes = comparison.findings.filter(({ change }) => change);
    const { fingerprint, outline } = comparison;
    const paths = opened.filter(({ server }) => server === name);
    news.push({ name, findings: [...changes, ...introduced, ...paths], fingerprint, outline });
  }
  return { findings: [...findings.flat(), ...opened, ...standing], rules: [...ran], news };
}

/** A client is offered one of a server's pins, so they never meet. */
function othersThan(name: string, all: ReadonlyMap<string, Contract>): Record<string, Contract> {
  return Object.fromEntries(
    [...all].filter(([other]) => other === serverOfPin(other) && other !== serverOfPin(name)),
  );
}
