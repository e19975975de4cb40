import { contractLists, entriesOf, serverSubject, type Contract } from './contract';
import type { Connection } from './connection';
import { McpwardError, messageOf } from './error';
import type { Finding } from './finding';
import { effectiveHint, warningHints } from './hints';
import { asObject, type JsonObject } from './json';
import type { Observation, Rule, RuleContext, RuleInfo } from './rule';

/** What a rule recorded. Whether a fault fails the build is for policy to say. */
export interface Outcome {
  kind: 'fault' | 'pass' | 'skip' | 'error';
  finding: Finding;
}

export interface RuleInput {
  contract: Contract;
  server?: string;
  peers?: Readonly<Record<string, Contract>>;
  options?: JsonObject;
  connection?: Connection;
  /** By default, a tool is callable if the contract says that it is read-only, and warns of nothing. */
  whyNotCallable?: (tool: string) => string | undefined;
}

/** Runs one rule. It never rejects, and always gives at least one outcome. */
export async function runRule(rule: Rule, input: RuleInput): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const context = createContext(rule, input, (outcome) => outcomes.push(outcome));
  const { connection, whyNotCallable = readOnlyGate(input.contract) } = input;
  try {
    if (rule.needs !== 'connection') await rule.check(context);
    else if (connection) await rule.check({ ...context, connection, whyNotCallable });
    else context.skip('Needs a live connection.');
  } catch (error) {
    context.cannotCheck({
      message: `Rule ${rule.id} could not finish: ${messageOf(error)}`,
      ...(error instanceof McpwardError && {
        remedy: error.remedy,
        evidence: error.evidence,
        location: error.location,
      }),
    });
  }
  if (outcomes.length === 0) context.pass({ message: rule.summary });
  return outcomes;
}

/** The context of a rule's `check`, for callers that must stay synchronous. */
export function createContext(
  rule: RuleInfo,
  { contract, server = 'default', peers = {}, options = {} }: RuleInput,
  record: (outcome: Outcome) => void,
): RuleContext {
  const add = (kind: Outcome['kind'], observation: Observation): void => {
    assertObservation(observation);
    const severity = { fault: rule.severity, error: 'error', pass: 'info', skip: 'info' } as const;
    record({
      kind,
      finding: {
        ...(kind === 'fault' && rule.owasp !== undefined && { owasp: rule.owasp }),
        ...observation,
        id: rule.id,
        severity: observation.severity ?? severity[kind],
        subject: observation.subject ?? serverSubject(contract),
        pointer: observation.pointer ?? '',
      },
    });
  };
  return {
    contract,
    server,
    peers,
    options,
    report: (observation) => add('fault', observation),
    skip: (message, subject) => add('skip', { message, subject }),
    pass: (observation) => add('pass', observation),
    cannotCheck: (observation) => add('error', observation),
  };
}

/** A plugin may be plain JavaScript, and what it gives goes on to policy and every reporter. */
function assertObservation(observation: unknown): void {
  const { message, subject, pointer = '', severity = 'info' } = asObject(observation);
  const { kind, name } = asObject(subject);
  const isKind = kind === 'server' || contractLists.some((list) => list.kind === kind);
  if (typeof message !== 'string') {
    throw new TypeError('a finding needs a "message", as in report({ message: "…" }).');
  }
  if (subject !== undefined && !(isKind && typeof name === 'string')) {
    throw new TypeError('a "subject" has the form { kind: "tool", name: "search" }.');
  }
  if (typeof pointer !== 'string' || !/^(\/|$)/.test(pointer)) {
    throw new TypeError('a "pointer" is a JSON Pointer, such as "/description".');
  }
  if (severity !== 'error' && severity !== 'warning' && severity !== 'info') {
    throw new TypeError('a "severity" is error, warning or info.');
  }
}

/** Lets a tool be called only if every definition under its name is read-only, warns of nothing and takes plain calls. */
export function readOnlyGate(contract: Contract): (tool: string) => string | undefined {
  let reasons: Map<string, string | undefined> | undefined;
  return (tool) => {
    reasons ??= reasonsNotToCall(contract);
    return reasons.has(tool) ? reasons.get(tool) : 'there is no such tool';
  };
}

function reasonsNotToCall(contract: Contract): Map<string, string | undefined> {
  const reasons = new Map<string, string | undefined>();
  for (const { subject, definition } of entriesOf(contract, 'tool')) {
    reasons.set(subject.name, reasons.get(subject.name) ?? reasonNotToCall(definition));
  }
  return reasons;
}

function reasonNotToCall(tool: JsonObject): string | undefined {
  if (!effectiveHint(tool, 'readOnlyHint')) return 'it is not marked read-only';
  const [warning] = warningHints(tool);
  if (warning) return `it is marked \`${warning}: true\``;
  if (asObject(tool.execution).taskSupport === 'required') return 'it runs only as a task';
  return undefined;
}
