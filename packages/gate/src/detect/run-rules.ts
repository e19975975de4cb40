import { McpwardError, messageOf, plural, type Finding, type Rule } from '@mcpward/model';
import { missingFact, needsOf, runRule, type RuleInput } from '@mcpward/model/internal';
import type { Dependency } from '../dependency';
import { connectionRule, couldNotCheck } from '../own-rules';
import { isOn, optionsOf, type Settings } from '../settings';

export interface RunInput extends Omit<RuleInput, 'options'>, Pick<Dependency, 'expand'> {
  server: string;
  settings: Settings;
  signal?: AbortSignal;
  onRule?: (id: string) => void;
}

/** The rules that are on, and whose facts are at hand. */
export function runnable(rules: readonly Rule[], input: RunInput): Rule[] {
  return rules.filter((rule) => isOn(rule.id, input.settings) && !missingFact(rule, input));
}

/** Runs the rules that can run, one after another. One error stands for all that were cut off. */
export async function runRules(rules: readonly Rule[], input: RunInput): Promise<Finding[]> {
  const { settings, connection, signal, onRule, expand } = input;
  const found: Finding[][] = [];
  const cutOff: Rule[] = [];
  const derived = new Map<unknown, unknown>();
  for (const rule of runnable(rules, input)) {
    onRule?.(rule.id);
    const hasLostServer = connection?.endReason && needsOf(rule).includes('connection');
    const written = optionsOf(rule.id, settings);
    const run = (): Promise<Finding[]> =>
      runRule(rule, { ...input, derived, options: expand?.(written) ?? written });
    const findings = hasLostServer ? undefined : await untilAborted(run, signal);
    if (findings) found.push(findings);
    else cutOff.push(rule);
  }
  return [...found.flat(), ...whyCutOff(cutOff, input)];
}

/** A rule cannot be stopped, but the run need not wait for it. */
async function untilAborted<Value>(
  task: () => Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  if (signal?.aborted) return undefined;
  let giveUp = (): void => undefined;
  const aborted = new Promise<undefined>((resolve) => (giveUp = () => resolve(undefined)));
  signal?.addEventListener('abort', giveUp);
  try {
    return await Promise.race([aborted, task()]);
  } finally {
    signal?.removeEventListener('abort', giveUp);
  }
}

function whyCutOff(rules: readonly Rule[], { server, signal, connection }: RunInput): Finding[] {
  const [first] = rules;
  if (!first) return [];
  const reason: unknown = signal?.aborted ? signal.reason : connection?.endReason;
  const message = `${messageOf(reason)} ${plural(rules.length, 'rule')} did not run, from ${first.id} on.`;
  const { remedy, evidence }: Partial<McpwardError> = reason instanceof McpwardError ? reason : {};
  return [couldNotCheck(connectionRule, server, new McpwardError(message, { remedy, evidence }))];
}
