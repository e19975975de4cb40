import { captureContract, connect, type ConnectOptions, type Target } from '@mcpward/client-probe';
import { fixtureServer, listen, type Command } from '@mcpward/fixtures/servers';
import type { Finding, Rule } from '@mcpward/model';
import { runRule, type RuleInput } from '@mcpward/model/internal';
import { compliancePlugin } from '../src';

export type Transport = 'stdio' | 'http' | 'sse';

export interface CheckOptions
  extends ConnectOptions, Pick<RuleInput, 'options' | 'settings' | 'whyNotCallable'> {
  transport?: Transport;
  token?: string;
  /** Rule ids. All of the plugin's by default. */
  only?: string[];
}

export function malformed(...args: string[]): Command {
  return fixtureServer('malformed.js', ...args);
}

export function ruleNamed(id: string): Rule {
  const rule = compliancePlugin.rules.find((candidate) => candidate.id === id);
  if (!rule) throw new Error(`There is no rule ${id}.`);
  return rule;
}

/** Runs rules on a real server as the CLI does: in order, on one connection. */
export async function check(server: Command, options: CheckOptions = {}): Promise<Finding[]> {
  const { transport = 'stdio', token } = options;
  if (transport === 'stdio') return checkTarget(server, options);
  const { url, close } = await listen(server, transport);
  try {
    const headers = token === undefined ? {} : { headers: { authorization: `Bearer ${token}` } };
    return await checkTarget({ url, transport, ...headers }, options);
  } finally {
    await close();
  }
}

export async function checkTarget(target: Target, options: CheckOptions = {}): Promise<Finding[]> {
  const connection = await connect(target, options);
  try {
    const input = {
      ...options,
      connection,
      contract: await captureContract(connection),
      derived: new Map(),
    };
    const findings: Finding[] = [];
    for (const rule of options.only?.map(ruleNamed) ?? compliancePlugin.rules) {
      findings.push(...(await runRule(rule, input)));
    }
    return findings;
  } finally {
    await connection.close();
  }
}

export function ofKind(findings: Finding[], kind: Finding['kind']): Finding[] {
  return findings.filter((finding) => finding.kind === kind);
}

/** One line for each fault, and for each rule that could not check. */
export function verdicts(findings: Finding[]): string[] {
  return [
    ...ofKind(findings, 'fault').map(({ id, severity }) => `${severity} ${id}`),
    ...ofKind(findings, 'error').map(({ id, message }) => `could not check ${id}: ${message}`),
  ];
}
