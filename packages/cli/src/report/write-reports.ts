import { resolve } from 'node:path';
import type { Report } from '@mcpward/model';
import { exitCodeOf } from '@mcpward/model/internal';
import { formatConsole, formatJson } from '@mcpward/reporters';
import type { ProjectOptions } from '../project';
import { save, styleOf, tell, write, type Style } from '../terminal/output';
import { relativeTo, repositoryRoot } from './relative-location';
import { destinationsOf, type Destination, type Format, type ReportOptions } from './destinations';
import { failureReport, tellFailure } from './failure';

type Options = ReportOptions & ProjectOptions & { base?: string };
type Formatter = (report: Report, options: Options, style: Style) => string | Promise<string>;

const formatters: Record<Format, Formatter> = {
  console: (report, { verbose }, style) =>
    formatConsole(report, {
      ...style,
      verbose,
    }),
  json: (report) => formatJson(report),
  junit: async (report) => (await import('./formats')).formatJunit(report),
  markdown: async (report, options) =>
    (await import('./formats')).formatMarkdown(report, { wholeReport: wholeReportOf(options) }),
  html: async (report) => (await import('./formats')).formatHtml(report),
  github: async (report) => (await import('./formats')).githubReport(report),
  sarif: async (report, options) => (await import('./formats')).sarifReport(report, options),
};

/** Runs a check, writes its reports, and gives the exit code. */
export async function checkAndReport(
  command: string,
  options: Options,
  check: () => Promise<Report>,
): Promise<number> {
  const destinations = destinationsOf(options);
  let report: Report;
  try {
    report = await check();
  } catch (error) {
    tellFailure(error);
    const others = destinations.filter(
      ({ format, file }) => format !== 'console' || file !== undefined,
    );
    await writeReports(failureReport(command, error), others, options);
    return 2;
  }
  // A red build whose reports all went to files would otherwise leave its log empty.
  if (destinations.every(({ file }) => file !== undefined)) await showOnStderr(report, options);
  await writeReports(report, destinations, options);
  return exitCodeOf(report.summary);
}

/** Writes a report in each format that was asked for. One that fails does not cost the others. */
async function writeReports(
  report: Report,
  destinations: readonly Destination[],
  options: Options,
): Promise<void> {
  const failures: unknown[] = [];
  for (const { format, file } of destinations) {
    const text = await formatters[format](
      report,
      options,
      file === undefined ? styleOf(process.stdout) : { color: false },
    );
    if (file === undefined) await write(process.stdout, text);
    else await save(file, text).catch((error: unknown) => failures.push(error));
  }
  if (options.prComment) await comment(report, options);
  if (failures.length > 0) throw failures[0];
}

export async function showOnStderr(report: Report, options: Options): Promise<void> {
  await write(process.stderr, await formatters.console(report, options, styleOf(process.stderr)));
}

async function comment(report: Report, options: Options): Promise<void> {
  const { postComment } = await import('./comment');
  const markdown = await formatters.markdown(report, options, { color: false });
  const { file: folder } = relativeTo(repositoryRoot(), { file: resolve(options.config ?? '.') });
  const key = [
    report.command,
    options.base && '--base',
    folder,
    options.shard,
    ...(options.server ?? []),
  ]
    .filter(Boolean)
    .join(' ');
  tell(await postComment(markdown, key));
}

/** The file of another report of this run that cuts nothing. */
function wholeReportOf(options: Options): string | undefined {
  const files = new Map(destinationsOf(options).map(({ format, file }) => [format, file]));
  return files.get('html') ?? files.get('json');
}
