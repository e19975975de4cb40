import { driftClasses } from '@mcpward/classifier';
import {
  McpwardError,
  messageOf,
  type Change,
  type DriftClass,
  type Finding,
  type RuleInfo,
} from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { flowRule } from './flow/rule';

// The ids under which the gate itself reports. They have help, but no `check`.

export const lockRule: RuleInfo = {
  id: 'drift/lock',
  severity: 'error',
  summary: 'Each server is pinned, and can be compared with its pin.',
  help: 'Passes when a server matches the lockfile. It cannot be checked when there is no lockfile (`run` only skips it in a project that never had one), when the file is damaged, when a server is not in it, or when `uses` names a tool that is not pinned. Parts that an older lockfile never recorded are skipped. `mcpward baseline` pins what is missing.',
};

export const connectionRule: RuleInfo = {
  id: 'compliance/connection',
  severity: 'error',
  summary: 'The server stays up, and answers in time, until every check has run.',
  help: "The server ended, a list could not be fetched, a limit was passed, or `timeouts.run_ms` ran out. What was checked before is still reported. Read the end of the server's stderr in the report, or raise the time-out that it names.",
};

export const expiredIgnoreRule: RuleInfo = {
  id: 'config/expired-ignore',
  severity: 'warning',
  summary: 'No `ignore` entry is past its `until` date.',
  help: 'An entry applies up to and including its `until` day, in UTC. After that its findings count again. Fix them and remove the entry, or move the date.',
};

export const unusedIgnoreRule: RuleInfo = {
  id: 'config/unused-ignore',
  severity: 'warning',
  summary: 'Each `ignore` entry excuses a finding.',
  help: 'An entry that matches nothing is misspelt or no longer needed, and would hide the fault if it came back. Remove it. A command judges only the entries for the rules and servers that it checked.',
};

export const unknownToolRule: RuleInfo = {
  id: 'config/unknown-tool',
  severity: 'warning',
  summary: 'Each name under `allow`, `deny` and `labels` is that of a tool.',
  help: 'A misspelt or renamed tool under `deny` is served after all. Correct the name, or remove it. A glob with `*` may match nothing.',
};

function driftRule(driftClass: DriftClass): RuleInfo {
  const { risk, fails, summary, help, owasp, concern } = driftClasses[driftClass];
  const shown = risk === 'low' ? 'info' : 'warning';
  return {
    id: `drift/${driftClass}`,
    severity: fails ? 'error' : shown,
    summary,
    help,
    owasp,
    concern,
  };
}

export const driftRules: readonly RuleInfo[] = (Object.keys(driftClasses) as DriftClass[]).map(
  driftRule,
);

export const gateRules: readonly RuleInfo[] = [
  ...driftRules,
  lockRule,
  connectionRule,
  expiredIgnoreRule,
  unusedIgnoreRule,
  unknownToolRule,
  flowRule,
];

export function changeFinding(name: string, change: Change): Finding {
  const { subject, pointer, message, witness, excerpts, before: expected, after: actual } = change;
  const rule = driftRule(change.class);
  const details = { message, subject, pointer, expected, actual, witness, owasp: rule.owasp };
  return createFinding('fault', rule, name, { ...details, ...(excerpts && { excerpts }), change });
}

export function couldNotCheck(rule: RuleInfo, name: string, error: unknown): Finding {
  const { remedy, location, evidence }: Partial<McpwardError> =
    error instanceof McpwardError ? error : {};
  return createFinding('error', rule, name, {
    message: messageOf(error),
    remedy,
    location,
    evidence,
  });
}
