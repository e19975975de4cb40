import {
  McpwardError,
  messageOf,
  type Change,
  type Finding,
  type Result,
  type RuleInfo,
} from '@mcpward/model';

/** What detection found on one server, before policy has judged it. */
export interface Observed {
  kind: Finding['kind'];
  finding: Omit<Finding, 'kind' | 'server'>;
  /** The server's name in the config; empty for the run as a whole. */
  server: string;
  rule: RuleInfo;
  /** Set on drift. */
  change?: Change;
  newText?: Result['newText'];
  /** A security finding in text that nobody has reviewed yet. */
  unreviewed?: true;
}

/** An outcome that the CLI itself records, about a server as a whole unless it names a subject. */
export function notice(
  kind: Finding['kind'],
  rule: RuleInfo,
  server: string,
  observation: Partial<Finding> & { message: string },
): Observed {
  const severity = { fault: rule.severity, error: 'error', pass: 'info', skip: 'info' } as const;
  const subject = { kind: 'server', name: server } as const;
  return {
    kind,
    server,
    rule,
    finding: { id: rule.id, severity: severity[kind], subject, pointer: '', ...observation },
  };
}

export function couldNotCheck(rule: RuleInfo, server: string, error: unknown): Observed {
  const { remedy, location, evidence }: Partial<McpwardError> =
    error instanceof McpwardError ? error : {};
  return notice('error', rule, server, { message: messageOf(error), remedy, location, evidence });
}
