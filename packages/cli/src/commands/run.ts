import { existsSync, lstatSync } from 'node:fs';
import type { Lockfile } from '@mcpward/lockfile';
import {
  asObject,
  McpwardError,
  stringifyJson,
  type Report,
  type Rule,
  type Snapshot,
} from '@mcpward/model';
import { collectOnce, needsOf } from '@mcpward/model/internal';
import { collectCaseRuns, collectTimings, type Suite } from '@mcpward/suites';
import { planCases } from '@mcpward/suites/internal';
import { readSuites } from '../config/read-suites';
import {
  compareWithLock,
  missingPins,
  noLockError,
  peersOf,
  requireLock,
  survey,
  type Survey,
} from '../drift/against-lock';
import { wasTracked } from '../drift/git';
import { reviewIdOf } from '../drift/review-id';
import { takeSnapshot } from '../drift/snapshot';
import { familyOf } from '../policy/judge';
import { couldNotCheck, notice, type Observed } from '../policy/observed';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { callGate } from '../rules/callable';
import { loadRules } from '../rules/load-rules';
import { lockRule } from '../rules/own-rules';
import { recordedCallsOf } from '../rules/recorded-calls';
import { runRules } from '../rules/run-rules';
import type { Server } from '../servers/server';
import { listedServers, withDeadline, type LiveServer, type VisitOptions } from '../servers/visit';

export interface SuiteOptions {
  updateGolden?: boolean;
  grep?: string;
}

/** Every check, on every selected server. */
export async function runAll(
  options: ProjectOptions & VisitOptions & SuiteOptions,
): Promise<Report> {
  const project = await loadProject(options);
  // The identity rules run with the snapshot, which has what they need.
  const rules = (await loadRules(project)).filter(({ id }) => familyOf(id) !== 'identity');
  const suites = await planSuites(project, options.grep);
  await refuseLostLock(project);

  const surveyed = await survey(project, options, (live, lock) => {
    const applicable = rules.filter(
      ({ id }) => familyOf(id) !== 'behavioral' || suites.has(live.server),
    );
    return checkLive(project, live, {
      ...options,
      lock,
      rules: applicable,
      suites: suites.get(live.server),
    });
  });
  const { lock, visits } = surveyed;
  const withDrift = { lock, visits: visits.filter(({ server }) => checksDrift(server)) };
  const comparisons = await compareWithLock(project, withDrift);
  const drift = comparisons.flatMap(({ observed }) => observed);
  return buildReport(project, {
    command: 'run',
    servers: listedServers(visits),
    reviewId: reviewIdOf(comparisons),
    observed: [
      ...uncompared(project, lock),
      ...drift,
      ...visits.flatMap(({ observed }) => observed),
      ...without(drift, await checkContracts(project, surveyed, rules)),
    ],
  });
}

/** Reads the suites before any server starts, so that a mistake in one costs no call. */
async function planSuites({ servers }: Project, grep?: string): Promise<Map<Server, Suite[]>> {
  const planned = new Map<Server, Suite[]>();
  for (const server of servers) {
    const suites = await readSuites(server);
    if (planCases(suites, grep).length > 0) planned.set(server, suites);
  }
  if (grep !== undefined && planned.size === 0) {
    throw new McpwardError(`--grep "${grep}" matches no suite case.`, {
      remedy: 'Check it against the names of the cases.',
    });
  }
  return planned;
}

/** Only a project that never had a lockfile may run without one. No server has been started yet. */
async function refuseLostLock(project: Project): Promise<void> {
  const { options, lockPath: file, servers } = project;
  if (options.lockfile !== undefined) requireLock(project);
  if (existsSync(file) || !servers.some(checksDrift)) return;
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new McpwardError('The lockfile is a link to a file that does not exist.', {
      location: { file },
      remedy: 'Restore the file, or correct the link.',
    });
  }
  if (await wasTracked(file)) {
    throw new McpwardError('The lockfile was tracked by git, and is gone.', {
      location: { file },
      remedy:
        'Restore it, or give its new path as `checks.drift.baseline`. To do without one, set `checks.drift: false`.',
    });
  }
}

async function checkLive(
  project: Project,
  live: LiveServer,
  {
    lock,
    rules,
    suites = [],
    updateGolden,
    grep,
  }: SuiteOptions & { lock?: Lockfile; rules: readonly Rule[]; suites?: Suite[] },
): Promise<Snapshot> {
  const { server, connection, contract, signal, showActivity } = live;
  const pinned = lock?.servers.get(server.name);
  const snapshot = await takeSnapshot(project, live, pinned);
  // A server that a lockfile lacks has no tool that is read-only there.
  const whyNotCallable = await callGate(contract, lock && (pinned?.contract ?? {}));
  const facts = { contract, connection, whyNotCallable };
  const observed = await runRules(project, server, rules.filter(needsServer), {
    ...facts,
    signal,
    // The other servers may not have started yet, so they are seen as pinned.
    peers: peersOf(project, server.name, { lock, visits: [] }),
    onRule: showActivity,
    caseRuns: collectOnce(() =>
      collectCaseRuns(facts, suites, {
        root: project.root,
        updateGolden,
        grep,
        redact: project.secrets.mask,
        restore: (stored) => live.launch.secrets.unmask(stored),
      }),
    ),
    timings: collectOnce(() =>
      collectTimings(facts, server.expand(asObject(server.settings.checks?.latency)), showActivity),
    ),
  });
  live.record(observed);
  return snapshot;
}

async function checkContracts(
  project: Project,
  surveyed: Survey,
  rules: readonly Rule[],
): Promise<Observed[]> {
  const contractRules = rules.filter((rule) => !needsServer(rule));
  const observed: Observed[][] = [];
  for (const { server, contract } of surveyed.visits) {
    if (!contract) continue;
    const input = {
      contract,
      peers: peersOf(project, server.name, surveyed),
      recordedCalls: recordedCallsOf(server),
    };
    observed.push(
      await withDeadline(project, server, undefined, (signal) =>
        runRules(project, server, contractRules, { ...input, signal }),
      ),
    );
  }
  return observed.flat();
}

function needsServer(rule: Rule): boolean {
  return needsOf(rule).some((fact) => ['connection', 'caseRuns', 'timings'].includes(fact));
}

function checksDrift({ settings }: Server): boolean {
  return settings.checks?.drift !== false;
}

/** With no lockfile, drift is skipped, unless the config asks for it. */
function uncompared(project: Project, lock: Lockfile | undefined): Observed[] {
  const servers = project.servers.filter(checksDrift);
  if (lock) return missingPins({ ...project, servers }, lock);
  const message = 'Drift is not checked, as there is no lockfile. `mcpward baseline` writes one.';
  return servers.map(({ name, settings }) =>
    settings.checks?.drift
      ? couldNotCheck(lockRule, name, noLockError(project.lockPath))
      : notice('skip', lockRule, name, { message }),
  );
}

/** The scan of new text and the scan of everything overlap, and the former is the stricter. */
function without(shown: readonly Observed[], observed: readonly Observed[]): Observed[] {
  const keyOf = ({ server, finding }: Observed): string => stringifyJson([server, finding]);
  const keys = new Set(shown.filter(({ change }) => !change).map(keyOf));
  return observed.filter((item) => !keys.has(keyOf(item)));
}
