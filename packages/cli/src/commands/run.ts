import { compliancePlugin } from '@mcpward/checks-compliance';
import { couldNotCheck, lockRule, missingPins } from '@mcpward/gate/internal';
import type { Lockfile } from '@mcpward/lockfile';
import { noLockError, refuseLostLock, requireLock } from '@mcpward/lockfile/internal';
import { listOf, type Finding, type Report } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { suitesPlugin } from '@mcpward/suites';
import { checkedIn, contractsOf, dependenciesOf, survey } from '../drift/survey';
import { coverageOf, evidenceOf, verdictOf } from '../gate';
import { loadProject, serverNamed, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { portablePath } from '../report/relative-location';
import { planSuites, runLiveRules, type SuiteOptions } from '../rules/live-rules';
import { loadRules } from '../rules/load-rules';
import { recordedCallsOf } from '../rules/recorded-calls';
import { unguardedIn } from '../rules/unguarded';
import { loadRoster } from '../servers/roster';
import type { Server } from '../servers/server';
import type { VisitOptions } from '../servers/visit';

/** Every check, on every selected server. */
export async function runAll(
  options: ProjectOptions & VisitOptions & SuiteOptions,
): Promise<Report> {
  if (!options.updateGolden) return runChecks(options);
  const written: string[] = [];
  const onGoldenWritten = (file: string): number =>
    written.push(portablePath(options.cwd ?? '.', file));
  const report = await runChecks({ ...options, onGoldenWritten });
  const step =
    written.length > 0
      ? `Wrote ${listOf(written.sort(), 20)}. Read what changed, and commit it.`
      : 'No golden file was written.';
  return { ...report, nextSteps: [step, ...report.nextSteps] };
}

async function runChecks(options: ProjectOptions & VisitOptions & SuiteOptions): Promise<Report> {
  const project = await loadProject(options);
  const roster = await loadRoster(project);
  const added = await loadRules(project, roster.servers);
  const suites = await planSuites(roster.servers, options.grep);
  const compared = roster.servers.filter(isCompared);
  const extensions = roster.extensions
    .map(({ name }) => serverNamed(project, name))
    .filter(isCompared);
  if (options.lockfile !== undefined) requireLock(project.lockPath);
  if (compared.length + extensions.length > 0) await refuseLostLock(project.lockPath);

  const surveyed = await survey(
    project,
    roster,
    { ...options, isCompared },
    (live, { facts }, lock) =>
      runLiveRules(project, live, {
        ...options,
        // Suites come after the protocol's rules, since their calls may change the server.
        rules: [...compliancePlugin.rules, ...suitesPlugin.rules, ...added],
        facts: { ...facts, ...recordedCallsOf(live.server) },
        suites: suites.get(live.server),
        lock,
        // The other servers may not have started yet, so they are seen as pinned.
        peers: contractsOf({ ...roster, lock, visits: [] }, live.server.name),
      }),
  );
  const { lock, captured } = surveyed;
  const checked = checkedIn(surveyed);
  const scope = { inFull: () => true, isCompared, factsOf: recordedCallsOf };
  const evidence = await evidenceOf(project, dependenciesOf(project, surveyed, scope), {
    rules: [...suitesPlugin.rules, ...added],
    peers: contractsOf(surveyed),
    found: [
      ...uncompared(project, lock ? compared : [...compared, ...extensions], lock),
      ...(lock && captured && extensions.length > 0 ? captured.missingPins(lock) : []),
      ...surveyed.findings,
      ...(await unguardedIn(project)),
    ],
  });
  const coverage = { ...coverageOf(project, checked), everyRule: true };
  return buildReport(project, verdictOf(project, evidence, { coverage }), {
    command: 'run',
    checked,
  });
}

function isCompared({ settings }: Server): boolean {
  return settings.checks?.drift !== false;
}

/** With no lockfile, drift is skipped, unless the config asks for it. */
function uncompared({ lockPath }: Project, servers: readonly Server[], lock?: Lockfile): Finding[] {
  if (lock) return missingPins(servers, lock.servers);
  const message = 'Drift is not checked, as there is no lockfile. `mcpward baseline` writes one.';
  return servers.map(({ name, settings }) =>
    settings.checks?.drift
      ? couldNotCheck(lockRule, name, noLockError(lockPath))
      : createFinding('skip', lockRule, name, { message }),
  );
}
