import { missingPins } from '@mcpward/gate/internal';
import { noLockError, requireLock } from '@mcpward/lockfile/internal';
import type { Report } from '@mcpward/model';
import { checkedIn, contractsOf, dependenciesOf, survey } from '../drift/survey';
import { coverageOf, evidenceOf, verdictOf } from '../gate';
import { loadProject, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { loadRules } from '../rules/load-rules';
import { recordedCallRules, recordedCallsOf } from '../rules/recorded-calls';
import { unguardedIn } from '../rules/unguarded';
import { loadRoster } from '../servers/roster';
import type { VisitOptions } from '../servers/visit';

/** Compares the live servers and the extensions with the lockfile. */
export async function diff(options: ProjectOptions & VisitOptions): Promise<Report> {
  const stopping: Promise<void>[] = [];
  try {
    return await compare({ ...options, onStopping: (stopped) => stopping.push(stopped) });
  } finally {
    await Promise.all(stopping);
  }
}

async function compare(options: ProjectOptions & VisitOptions): Promise<Report> {
  const project = await loadProject(options);
  const roster = await loadRoster(project);
  requireLock(project.lockPath);
  const rules = await loadRules(project, roster.servers);
  const surveyed = await survey(project, roster, { ...options, pinnedOnly: true });
  const { lock, servers, captured } = surveyed;
  const checked = checkedIn(surveyed);
  if (!lock) throw noLockError(project.lockPath);

  const evidence = await evidenceOf(
    project,
    dependenciesOf(project, surveyed, { factsOf: recordedCallsOf }),
    {
      rules: [...rules, ...(await recordedCallRules(servers))],
      peers: contractsOf(surveyed),
      found: [
        ...missingPins(
          servers.filter(({ name }) => lock.servers.has(name)),
          lock.servers,
        ),
        ...(captured?.missingPins(lock) ?? []),
        ...surveyed.findings,
        ...(await unguardedIn(project)),
      ],
    },
  );
  const verdict = verdictOf(project, evidence, { coverage: coverageOf(project, checked) });
  return buildReport(project, verdict, { command: 'diff', checked });
}
