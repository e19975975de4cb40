// Imported lazily, so that a run which prints to the console loads no other reporter.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Report } from '@mcpward/model';
import { formatGithub, formatSarif } from '@mcpward/reporters';
import type { ProjectOptions } from '../project';
import type { ReportOptions } from './destinations';
import { portablePath, repositoryRoot } from './relative-location';

export { formatHtml, formatJunit, formatMarkdown } from '@mcpward/reporters';

export function githubReport(report: Report): string {
  return formatGithub(inRepository(report));
}

export function sarifReport(report: Report, options: ReportOptions & ProjectOptions): string {
  const { sarifCategory, shard } = options;
  return formatSarif(inRepository(report), {
    category: sarifCategory ?? (shard && `mcpward-shard-${shard.replace('/', '-of-')}`),
    fallbackFile: fallbackFileOf(report, options),
  });
}

/** GitHub reads a path from the top of the repository, wherever the command ran, and can show only a file that is there. */
function inRepository(report: Report): Report {
  const root = repositoryRoot();
  const files = new Set(filesOf(report).filter(isFile));
  return {
    ...report,
    results: report.results.map(({ location, ...result }) =>
      location && files.has(location.file)
        ? { ...result, location: { ...location, file: portablePath(root, resolve(location.file)) } }
        : result,
    ),
  };
}

/** The file that comes nearest to defining the servers, as when one is given on the command line. */
function fallbackFileOf(
  report: Report,
  { config, command = [] }: ProjectOptions,
): string | undefined {
  const root = repositoryRoot();
  const usual = ['mcpward.lock.json', '.mcp.json', 'package.json', 'pyproject.toml', 'README.md'];
  return [
    ...[config ?? 'mcpward.yaml', ...command, ...filesOf(report), ...usual].map((file) =>
      resolve(file),
    ),
    ...usual.map((file) => resolve(root, file)),
  ]
    .filter(isFile)
    .map((file) => portablePath(root, file))
    .find((file) => !file.startsWith('../'));
}

function filesOf({ results }: Report): string[] {
  return [...new Set(results.flatMap(({ location }) => location?.file ?? []))];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
