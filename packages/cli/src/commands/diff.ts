import type { Report } from '@mcpward/model';
import {
  compareWithLock,
  missingPins,
  noLockError,
  requireLock,
  survey,
} from '../drift/against-lock';
import { reviewIdOf } from '../drift/review-id';
import { samplesShapes, takeSnapshot } from '../drift/snapshot';
import type { Observed } from '../policy/observed';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { checkRuleSettings } from '../rules/rule-settings';
import { recordedCallsOf } from '../rules/recorded-calls';
import { runRules } from '../rules/run-rules';
import { listedServers, type Visit, type VisitOptions } from '../servers/visit';

/** Compares the live servers with the lockfile. */
export async function diff(options: ProjectOptions & VisitOptions): Promise<Report> {
  const project = await loadProject(options);
  requireLock(project);
  const { lock, visits } = await survey(project, options, (live, lock) => {
    // The server can be ending while its files are hashed.
    if (!samplesShapes(live.server)) void live.connection.close();
    return takeSnapshot(project, live, lock?.servers.get(live.server.name));
  });
  if (!lock) throw noLockError(project.lockPath);
  await checkRuleSettings(project);
  const comparisons = await compareWithLock(project, { lock, visits });
  return buildReport(project, {
    command: 'diff',
    servers: listedServers(visits),
    reviewId: reviewIdOf(comparisons),
    observed: [
      ...missingPins(project, lock),
      ...[...comparisons, ...visits].flatMap(({ observed }) => observed),
      ...(await Promise.all(visits.map((visit) => checkRecordedCalls(project, visit)))).flat(),
    ],
  });
}

async function checkRecordedCalls(
  project: Project,
  { server, contract }: Visit<unknown>,
): Promise<Observed[]> {
  if (!contract || !server.settings.calls) return [];
  const { callRules } = await import('@mcpward/suites/internal');
  return runRules(project, server, callRules, {
    contract,
    recordedCalls: recordedCallsOf(server),
  });
}
