import { resolve } from 'node:path';
import type { Report } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { compareRecordings, comparisonRules } from '@mcpward/suites/internal';
import { verdictOf } from '../gate';
import { loadProject, serverNamed, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { learnAllSecrets } from '../servers/roster';

/** Compares two recordings of one evaluation. */
export async function calls(
  goldenFile: string,
  actualFile: string,
  options: ProjectOptions & { exact?: boolean },
): Promise<Report> {
  const project = await loadProject(options);
  const file = resolve(project.cwd, actualFile);
  const faults = await compareRecordings(resolve(project.cwd, goldenFile), file, options);
  const findings = comparisonRules.flatMap((rule) => {
    const found = faults.filter(({ id }) => id === rule.id);
    return found.length > 0
      ? found.map((fault) => ({ ...fault, server: actualFile }))
      : [createFinding('pass', rule, actualFile, { message: rule.summary, location: { file } })];
  });
  const verdict = verdictOf(project, { findings, rules: comparisonRules }, { coverage: {} });
  await learnAllSecrets(project);
  return buildReport(project, verdict, {
    command: 'calls',
    checked: [{ server: serverNamed(project, actualFile) }],
  });
}
