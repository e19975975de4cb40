import {
  asObject,
  McpwardError,
  messageOf,
  plural,
  type JsonObject,
  type Rule,
} from '@mcpward/model';
import { runRule, type RuleInput } from '@mcpward/model/internal';
import { familyOf, levelOf } from '../policy/judge';
import { couldNotCheck, type Observed } from '../policy/observed';
import type { Project } from '../project';
import type { Server } from '../servers/server';
import { connectionRule } from './own-rules';

export interface RulesInput extends Omit<RuleInput, 'server' | 'options'> {
  /** Options by family, from the command, over those in the config. */
  options?: Partial<Record<string, JsonObject>>;
  signal?: AbortSignal;
  onRule?: (id: string) => void;
}

/** Runs those of the rules that are on for this server, one after another. */
export async function runRules(
  project: Project,
  server: Server,
  candidates: readonly Rule[],
  input: RulesInput,
): Promise<Observed[]> {
  const rules = candidates.filter((rule) => isOn(rule.id, project, server));
  const observed: Observed[][] = [];
  for (const [index, rule] of rules.entries()) {
    input.onRule?.(rule.id);
    const options = optionsOf(rule.id, project, server, input);
    const isCutOff = input.connection?.endReason && !readsEarlierCalls(rule, rules[index - 1]);
    const outcomes = isCutOff
      ? undefined
      : await untilAborted(
          () => runRule(rule, { ...input, server: server.name, options }),
          input.signal,
        );
    if (!outcomes) {
      observed.push([
        couldNotCheck(connectionRule, server.name, cutShort(rules.slice(index), input)),
      ]);
      break;
    }
    observed.push(
      outcomes.map(({ kind, server, ...finding }) => ({ kind, finding, rule, server })),
    );
  }
  return observed.flat();
}

/** The first behavioural rule runs every case. The others only report on them, even after a crash. */
function readsEarlierCalls(rule: Rule, previous?: Rule): boolean {
  return [rule, previous].every((each) => each && familyOf(each.id) === 'behavioral');
}

function isOn(id: string, { config }: Project, { settings }: Server): boolean {
  const family = familyOf(id);
  const check = asObject(settings.checks)[family];
  if (
    (levelOf(id, settings) ?? levelOf(id, config)) === 'off' ||
    check === false ||
    asObject(check).enabled === false
  )
    return false;
  if (family === 'latency') return check !== undefined;
  if (family === 'calls') return (settings.calls ?? []).length > 0;
  return true;
}

function optionsOf(id: string, { config }: Project, server: Server, input: RulesInput): JsonObject {
  const family = familyOf(id);
  const { checks, expect, volatile } = server.settings;
  const written = {
    ...(family === 'compliance' ? expect : asObject(asObject(checks)[family])),
    ...asObject(asObject(config.rules?.[id]).options),
    ...asObject(asObject(server.settings.rules?.[id]).options),
  };
  return {
    ...server.expand(written),
    ...(family === 'compliance' && { volatile }),
    ...input.options?.[family],
  };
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

function cutShort(remaining: readonly Rule[], { signal, connection }: RulesInput): McpwardError {
  const reason: unknown = signal?.aborted ? signal.reason : connection?.endReason;
  const left = `${plural(remaining.length, 'rule')} did not run, from ${remaining[0]?.id ?? ''} on.`;
  const { remedy, evidence }: Partial<McpwardError> = reason instanceof McpwardError ? reason : {};
  return new McpwardError(`${messageOf(reason)} ${left}`, { remedy, evidence });
}
