import { resolve } from 'node:path';
import type { Report } from '@mcpward/model';
import {
  compareRecordings,
  comparisonRules,
  readRecording,
} from '@mcpward/suites/internal/recording';
import { notice, type Observed } from '../policy/observed';
import { loadSettings, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';

/** Compares two recordings of one evaluation. */
export async function calls(
  goldenFile: string,
  actualFile: string,
  options: ProjectOptions & { exact?: boolean },
): Promise<Report> {
  const project = await loadSettings(options);
  const file = resolve(project.cwd, actualFile);
  const [golden, actual] = [
    await readRecording(resolve(project.cwd, goldenFile)),
    await readRecording(file),
  ];
  const findings = compareRecordings(golden, actual, { exact: options.exact });
  const observed = comparisonRules.flatMap((rule): Observed[] => {
    const found = findings.filter(({ id }) => id === rule.id);
    return found.length > 0
      ? found.map(({ kind, server, ...finding }) => ({ kind, rule, server: actualFile, finding }))
      : [notice('pass', rule, actualFile, { message: rule.summary, location: { file } })];
  });
  return buildReport(project, { command: 'calls', observed, servers: [{ name: actualFile }] });
}
