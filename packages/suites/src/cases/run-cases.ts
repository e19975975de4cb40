import {
  asObject,
  McpwardError,
  messageOf,
  type Connection,
  type Facts,
  type Finding,
  type JsonObject,
  type RuleInfo,
} from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { ask, callTool, type Answer } from '../call';
import { assertionStages } from '../rules/behavioral';
import { caseRuns } from '../rules/behavioral/case';
import { toolsByName } from '../tools-by-name';
import type { Exchange, Verdict } from './assertion';
import { adviceOnNoMatch, valuesAt } from './paths';
import { planCases, type PlannedCase } from './plan';
import { fillAnswers, fillExpectations, fillPath, fillText, fillValue } from './saved-values';
import type { Suite, SuiteOptions } from './suite';

/** A case that passed has only passes, and any other has none. */
export interface CaseRun {
  planned: PlannedCase;
  durationMs: number;
  findings: Finding[];
}

interface Run {
  connection: Connection;
  tools: ReadonlyMap<string, JsonObject>;
  options: SuiteOptions;
  saved: Map<string, unknown>;
  settledGoldens: Set<string>;
}

type RuleVerdict = Verdict & { rule: RuleInfo };

const plainSuccess: RuleVerdict = {
  rule: caseRuns,
  kind: 'pass',
  message: 'Got a successful result.',
};

/**
 * The fact `caseRuns`: runs each selected case once, in order. Rejects, before any call, if a suite
 * has a mistake. A server that dies on the way costs only the cases that were left.
 */
export async function collectCaseRuns(
  { connection, contract }: Pick<Facts, 'connection' | 'contract'>,
  suites: readonly Suite[],
  options: SuiteOptions = {},
): Promise<CaseRun[]> {
  const cases = planCases(suites, options.grep);
  if (cases.length === 0 && options.grep !== undefined) {
    throw new McpwardError(`No case matches "${options.grep}".`, {
      remedy: "The pattern is tried on a case's name, and on its suite, tool and name together.",
    });
  }
  if (connection.endReason) throw connection.endReason;
  const tools = toolsByName(contract);
  const run: Run = { connection, tools, options, saved: new Map(), settledGoldens: new Set() };
  const runs: CaseRun[] = [];
  for (const planned of cases) runs.push(await runCase(planned, run));
  return runs;
}

async function runCase(planned: PlannedCase, run: Run): Promise<CaseRun> {
  const started = performance.now();
  const inputs = new Map([...run.saved].filter(([name]) => planned.needs.has(name)));
  // If this case fails, later ones must not go on with an older value under the same name.
  for (const name of Object.keys(planned.save)) run.saved.delete(name);

  let { args } = planned;
  let durationMs: number | undefined;
  let verdicts: RuleVerdict[];
  try {
    requireInputs(planned, inputs);
    args = asObject(fillValue(args, inputs));
    const subject = { ...planned.subject, name: fillText(planned.subject.name, inputs) };
    const answers = planned.answers && fillAnswers(planned.answers, inputs);
    const answer = await send(run.connection, { ...planned, subject, args, answers });
    durationMs = answer.durationMs;
    const exchange: Exchange = {
      subject,
      expect: fillExpectations(planned.expect, inputs),
      answer,
      reply: replyOf(answer),
      tool: subject.kind === 'tool' ? run.tools.get(subject.name) : undefined,
      protocolVersion: run.connection.protocolVersion,
      options: { ...run.options, root: planned.root ?? run.options.root },
      settledGoldens: run.settledGoldens,
    };
    verdicts = await judge(exchange);
    if (answer.layer === 'result' || verdicts.every(isPass)) {
      verdicts.push(...saveValues(planned, exchange.reply, inputs, run.saved));
    }
  } catch (error) {
    const verdict = couldNotRun(caseRuns, error);
    // The connection knows only its own time-out, which that of a case overrides.
    if (planned.timeoutMs)
      verdict.remedy &&= verdict.remedy.replace('timeouts.call_ms', 'timeout_ms');
    verdicts = [verdict];
  }
  durationMs ??= performance.now() - started;
  return { planned, durationMs, findings: toFindings(verdicts, { ...planned, args }, durationMs) };
}

function requireInputs({ needs }: PlannedCase, inputs: ReadonlyMap<string, unknown>): void {
  for (const [name, saver] of needs) {
    if (!inputs.has(name))
      throw new Error(`It needs "${name}", which "${saver.name}" did not save.`);
  }
}

function send(connection: Connection, planned: PlannedCase): Promise<Answer> {
  const { subject, args, timeoutMs, answers } = planned;
  const { kind, name } = subject;
  const options = { timeoutMs, answers };
  if (kind === 'tool') return callTool(connection, name, args, options);
  if (kind === 'resource') return ask(connection, 'resources/read', { uri: name }, options);
  return ask(connection, 'prompts/get', { name, arguments: args }, options);
}

function replyOf(answer: Answer): JsonObject {
  if (answer.layer === 'protocol-error') return { error: answer.error };
  return 'result' in answer ? answer.result : {};
}

async function judge(exchange: Exchange): Promise<RuleVerdict[]> {
  const verdicts: RuleVerdict[] = [];
  for (const stage of assertionStages) {
    for (const rule of stage) {
      try {
        for (const verdict of await rule.judge(exchange)) verdicts.push({ ...verdict, rule });
      } catch (error) {
        verdicts.push(couldNotRun(rule, error));
      }
    }
    if (!verdicts.every(isPass)) break;
  }
  return verdicts;
}

function saveValues(
  { save }: PlannedCase,
  reply: JsonObject,
  inputs: ReadonlyMap<string, unknown>,
  saved: Map<string, unknown>,
): RuleVerdict[] {
  return Object.entries(save).flatMap(([name, path]): RuleVerdict[] => {
    const values = valuesAt(reply, fillPath(path, inputs));
    if (values.length > 0) {
      saved.set(name, values.length === 1 ? values[0] : values);
      return [];
    }
    const message = `Cannot save "${name}": ${path} matches nothing.`;
    const remedy = adviceOnNoMatch(reply, path);
    return [{ rule: caseRuns, kind: 'fault', message, actual: reply, remedy }];
  });
}

function couldNotRun(rule: RuleInfo, error: unknown): RuleVerdict {
  const { remedy, evidence } = error instanceof McpwardError ? error : {};
  return { rule, kind: 'error', message: messageOf(error), remedy, evidence };
}

function toFindings(verdicts: RuleVerdict[], planned: PlannedCase, durationMs: number): Finding[] {
  const { name, subject, location, args } = planned;
  const faults = verdicts.filter((verdict) => !isPass(verdict));
  const passes = verdicts.length > 0 ? verdicts : [plainSuccess];
  return (faults.length > 0 ? faults : passes).map(({ rule, ...verdict }) =>
    createFinding(verdict.kind, rule, 'default', {
      ...verdict,
      ...(!isPass(verdict) && { arguments: args }),
      subject,
      case: name,
      location,
      durationMs,
    }),
  );
}

function isPass({ kind }: Verdict): boolean {
  return kind === 'pass';
}
