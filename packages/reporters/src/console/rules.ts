import type { RuleInfo } from '@mcpward/model';
import { inertLines } from '../text/inert';
import type { ConsoleOptions } from './options';

const widest = 100;

export function formatRule(
  { id, severity, summary, help, owasp }: RuleInfo,
  options: ConsoleOptions,
): string {
  const width = Math.min(options.width || widest, widest);
  const wrap = (text: string): string =>
    text.replace(new RegExp(`(?=.{${width}})(.{1,${width - 1}}) `, 'g'), '$1\n');
  const facts = `${severity} by default${owasp ? `, OWASP ${owasp}` : ''}`;
  return `${inertLines([`${id} (${facts})`, wrap(summary), wrap(help)].join('\n\n'))}\n`;
}

export function formatRuleList(rules: readonly RuleInfo[]): string {
  const lines = rules.map(({ id, summary }) => `${id}: ${summary}`);
  return `${inertLines(lines.sort().join('\n'))}\n`;
}
