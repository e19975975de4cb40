import { McpwardError, suggest } from '@mcpward/model';

export const formats = ['console', 'json', 'junit', 'sarif', 'markdown', 'github', 'html'] as const;

export type Format = (typeof formats)[number];

export interface Destination {
  format: Format;
  /** Stdout if absent. */
  file?: string;
}

export interface ReportOptions {
  /** Each is `format` or `format=file`. */
  reporter?: readonly string[];
  out?: string;
  json?: boolean;
  verbose?: boolean;
  prComment?: boolean;
  sarifCategory?: string;
}

/** Where each format goes, by `--reporter`, `--json` and `--out`. */
export function destinationsOf({ reporter = [], json, out }: ReportOptions): Destination[] {
  const asked = [...new Set([...reporter, ...(json ? ['json'] : [])])];
  const destinations = (asked.length > 0 ? asked : ['console']).map(parseReporter);
  if (out !== undefined) {
    const loose = destinations.filter(({ file }) => file === undefined);
    const taker = loose.find(({ format }) => !isLineByLine(format)) ?? loose[0];
    if (!taker)
      throw new McpwardError('Every reporter already has a file.', { remedy: 'Leave out --out.' });
    taker.file = out;
  }
  const onStdout = destinations
    .filter(({ file }) => file === undefined)
    .map(({ format }) => format);
  const document = onStdout.find((format) => !isLineByLine(format));
  if (document && onStdout.length > 1) {
    throw new McpwardError(`The ${onStdout.join(' and ')} reports cannot share stdout.`, {
      remedy: `Give one a file, as in --reporter ${document}=report.${document}.`,
    });
  }
  return destinations;
}

function isLineByLine(format: Format): boolean {
  return format === 'console' || format === 'github';
}

function parseReporter(text: string): Destination {
  const [name = '', ...path] = text.split('=');
  const format = formats.find((candidate) => candidate === name);
  if (!format)
    throw new McpwardError(`There is no reporter "${name}".`, { remedy: suggest(name, formats) });
  return { format, file: path.join('=') || undefined };
}
