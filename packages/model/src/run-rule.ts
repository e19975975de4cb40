import type { Connection } from './connection';
import {
  entriesOf,
  pinnedKinds,
  pinnedLists,
  serverSubject,
  type Contract,
  type Subject,
} from './contract';
import { McpwardError, messageOf } from './error';
import { factNames, type FactName, type FactSources } from './facts';
import type { Finding } from './finding';
import { effectiveHint, warningHints } from './hints';
import { asObject, type JsonObject } from './json';
import type { Rule, RuleContext, RuleInfo } from './rule';

type Given = 'contract' | 'server' | 'peers' | 'options' | 'settings' | 'pinned' | 'changes';

export interface RuleInput
  extends Partial<Pick<RuleContext, Given>>, Omit<FactSources, 'contract' | 'connection'> {
  connection?: Connection;
  /**
   * Where `derive` keeps its values. Give the same new map to all the rules that run on these facts.
   * Without it each rule reads the contract, and starts its spare server, for itself.
   */
  derived?: Map<unknown, unknown>;
  /** The pinned thing as a whole. By default it is the server that the contract describes. */
  subject?: Subject;
  /** By default, a tool is callable if the contract says that it is read-only, and warns of nothing. */
  whyNotCallable?: (tool: string) => string | undefined;
}

export function needsOf({ needs = 'contract' }: Pick<Rule, 'needs'>): readonly FactName[] {
  return typeof needs === 'string' ? [needs] : needs;
}

/** The first fact that a rule needs, and that the input has neither a value nor a collector for. */
export function missingFact(rule: Pick<Rule, 'needs'>, input: RuleInput): FactName | undefined {
  return needsOf(rule).find((name) => input[name] === undefined);
}

/** Runs one rule, with the facts that it needs. It never rejects, and gives at least one finding. */
export async function runRule(rule: Rule, input: RuleInput): Promise<Finding[]> {
  const findings: Finding[] = [];
  const context = createContext(rule, input, (finding) => findings.push(finding));
  try {
    const absent = missingFact(rule, input) ?? (await addFacts(context, needsOf(rule), input));
    if (absent) context.skip(`Needs ${factNames[absent]}.`);
    else await rule.check(context as RuleContext<FactName>);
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
  if (findings.length === 0) context.pass({ message: rule.summary });
  return findings;
}

/** Stops at a fact that turns out to be absent, and names it. */
async function addFacts(
  context: RuleContext,
  needs: readonly FactName[],
  input: RuleInput,
): Promise<FactName | undefined> {
  for (const name of needs) {
    const source = input[name];
    const fact = typeof source === 'function' ? await source() : source;
    if (fact === undefined) return name;
    Object.assign(context, { [name]: fact });
  }
  if (needs.includes('connection')) {
    const { whyNotCallable = readOnlyGate(context.contract) } = input;
    Object.assign(context, { whyNotCallable });
  }
  return undefined;
}

/** The context of a rule's `check`, for callers that must stay synchronous. */
export function createContext(
  rule: RuleInfo,
  input: RuleInput,
  record: (finding: Finding) => void,
): RuleContext {
  const { contract = {}, server = 'default', peers = {}, options = {}, settings = {} } = input;
  const { pinned, changes = [], subject: whole = serverSubject(contract) } = input;
  const { derived = new Map<unknown, unknown>() } = input;
  const derive: RuleContext['derive'] = (work) => {
    if (!derived.has(work)) derived.set(work, work({ contract, peers, derive }));
    return derived.get(work) as ReturnType<typeof work>;
  };
  const recorder =
    (kind: Finding['kind']): RuleContext['report'] =>
    (given) => {
      assertFinding(given);
      // Policy acts on these, so they are not a rule's to set.
      const { change, newText, unreviewed, subject = whole, ...rest } = given;
      const owasp = kind === 'fault' && rule.owasp !== undefined && { owasp: rule.owasp };
      record(createFinding(kind, rule, server, { ...owasp, ...rest, subject }));
    };
  return {
    contract,
    server,
    peers,
    options,
    settings,
    pinned,
    changes,
    derive,
    report: recorder('fault'),
    skip: (message, subject) => recorder('skip')({ message, subject }),
    pass: recorder('pass'),
    cannotCheck: recorder('error'),
  };
}

/** Completes a finding. It is about the server as a whole unless it names a subject. */
export function createFinding(
  kind: Finding['kind'],
  rule: RuleInfo & Pick<Rule, 'failsUnreviewed'>,
  server: string,
  given: Partial<Finding> & { message: string },
): Finding {
  const usual = { fault: rule.severity, error: 'error', pass: 'info', skip: 'info' } as const;
  const {
    severity = usual[kind],
    subject = { kind: 'server', name: server },
    pointer = '',
    concern = rule.concern ?? (rule.failsUnreviewed ? 'security' : undefined),
  } = given;
  const placed = kind === 'fault' && concern !== undefined && { concern };
  return { ...given, ...placed, kind, server, id: rule.id, severity, subject, pointer };
}

const subjectKinds: readonly unknown[] = [...pinnedKinds, ...pinnedLists.map(({ kind }) => kind)];

/** A plugin may be plain JavaScript, and what it gives goes on to policy and every reporter. */
function assertFinding(given: unknown): void {
  const { message, subject, pointer = '', severity = 'info', location } = asObject(given);
  const { kind, name } = asObject(subject);
  if (typeof message !== 'string') {
    throw new TypeError('a finding needs a "message", as in report({ message: "…" }).');
  }
  if (subject !== undefined && !(subjectKinds.includes(kind) && typeof name === 'string')) {
    throw new TypeError('a "subject" has the form { kind: "tool", name: "search" }.');
  }
  if (typeof pointer !== 'string' || !/^(\/|$)/.test(pointer)) {
    throw new TypeError('a "pointer" is a JSON Pointer, such as "/description".');
  }
  if (location !== undefined && !isLocation(location)) {
    throw new TypeError('a "location" has the form { file: "notes.md", line: 3 }.');
  }
  if (severity !== 'error' && severity !== 'warning' && severity !== 'info') {
    throw new TypeError('a "severity" is error, warning or info.');
  }
}

function isLocation(given: unknown): boolean {
  const { file, line, column, endLine, endColumn } = asObject(given);
  const isPosition = (at: unknown = 1): boolean => Number.isInteger(at) && Number(at) >= 1;
  return typeof file === 'string' && [line, column, endLine, endColumn].every(isPosition);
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
