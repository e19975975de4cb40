import {
  asObject,
  McpwardError,
  messageOf,
  plural,
  type JsonObject,
  type Rule,
} from '@mcpward/model';
import { needsOf, runRule, type RuleInput } from '@mcpward/model/internal';
import { familyOf, levelOf } from '../policy/judge';
import { couldNotCheck, type Observed } from '../policy/observed';
import type { Project } from '../project';
import type { Server } from '../servers/server';
import { connectionRule } from './own-rules';

export interface RulesInput extends Omit<RuleInput, 'server' | 'options'> {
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
  const derived = new Map();
  const settings = { ...server.settings, expect: server.expand(server.settings.expect) };
  for (const [index, rule] of rules.entries()) {
    input.onRule?.(rule.id);
    const options = optionsOf(rule.id, project, server);
    const isCutOff = input.connection?.endReason && needsOf(rule).includes('connection');
    const outcomes = isCutOff
      ? undefined
      : await untilAborted(
          () => runRule(rule, { ...input, server: server.name, options, settings, derived }),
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

function optionsOf(id: string, { config }: Project, server: Server): JsonObject {
  return server.expand({
    ...asObject(asObject(server.settings.checks)[familyOf(id)]),
    ...asObject(asObject(config.rules?.[id]).options),
  });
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
