import { McpwardError } from '@mcpward/model';
import { inertJson } from '@mcpward/reporters/internal';
import { save, styleOf, write, type Style } from '../terminal/output';
import { destinationsOf, type ReportOptions } from './destinations';

/** The output of a command that shows something, rather than checking it. */
export interface Document {
  json: unknown;
  text: (style: Style) => string;
}

/** Whether JSON was asked for. Refuses the formats that only a report has. */
export function wantsJson(command: string, options: ReportOptions): boolean {
  const [only, another] = destinationsOf(options);
  if (!another && (only?.format === 'json' || only?.format === 'console'))
    return only.format === 'json';
  throw new McpwardError(`\`${command}\` checks nothing, so it has no report to format.`, {
    remedy: 'Leave out --reporter, or use --json.',
  });
}

export async function printDocument(
  options: ReportOptions,
  { json, text }: Document,
): Promise<void> {
  const [{ format, file } = {}] = destinationsOf(options);
  if (json === undefined && format === 'json') return;
  const style = file === undefined ? styleOf(process.stdout) : { color: false };
  const output = format === 'json' ? `${inertJson(json)}\n` : text(style);
  await (file === undefined ? write(process.stdout, output) : save(file, output));
}
