import type { Report, Result, Rule, Snapshot } from '@mcpward/model';
import { compareWithLock, peersOf, survey, type Survey } from '../drift/against-lock';
import { checkUses, describeSize } from '../drift/compare';
import { reviewIdOf, type Comparison } from '../drift/review-id';
import { takeSnapshot } from '../drift/snapshot';
import { checkStability } from '../drift/stability';
import { toPin, writePins } from '../drift/write-pins';
import { notice, type Observed } from '../policy/observed';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { buildReport, type Findings } from '../report/build-report';
import { portablePath } from '../report/relative-location';
import { loadContractRules } from '../rules/load-rules';
import { lockRule, reviewRule } from '../rules/own-rules';
import { runRules } from '../rules/run-rules';
import { listedServers, withDeadline, type VisitOptions } from '../servers/visit';

export interface BaselineOptions extends ProjectOptions, VisitOptions {
  /** The review id of the changes to accept. */
  accept?: string;
  /** Shows a person the changes, and asks whether to accept them. */
  ask?: (report: Report) => Promise<boolean>;
}

/** Pins the servers. A first pin is always written; a failing change only after a review. */
export async function baseline(options: BaselineOptions): Promise<Report> {
  const project = await loadProject(options);
  const rules = await loadContractRules(project);
  const surveyed = await survey(project, options, async (live, lock) => {
    const pinned = lock?.servers.get(live.server.name);
    const snapshot = await takeSnapshot(project, live, pinned);
    live.record(checkUses(live.server, snapshot.contract, pinned?.contract ?? {}));
    live.record(await checkStability(project, live, snapshot.contract));
    return snapshot;
  });
  const { lock, visits } = surveyed;
  const comparisons = await compareWithLock(project, surveyed);
  const findings: Findings = {
    command: 'baseline',
    servers: listedServers(visits),
    reviewId: reviewIdOf(comparisons),
    observed: [...comparisons, ...visits].flatMap(({ observed }) => observed),
  };

  const review = await buildReport(project, findings);
  const verdict = await decide(review, comparisons, options);
  const unchecked = new Set(
    review.results.filter(({ status }) => status === 'error').map(({ server }) => server),
  );
  const pins = new Map(
    [...candidatePins(surveyed, comparisons)].filter(
      ([name]) => !unchecked.has(name) && (verdict === 'accepted' || !lock?.servers.has(name)),
    ),
  );
  const firstLook = await scanFirstPins(project, surveyed, pins, rules);
  if (pins.size > 0) await writePins(project, lock, pins);

  const file = portablePath(project.cwd, project.lockPath);
  const changed = new Map([...pins].filter(([name, pin]) => pin !== lock?.servers.get(name)));
  const observed = [
    ...findings.observed.filter(({ rule, server }) => !(changed.has(server) && rule === lockRule)),
    ...firstLook,
    ...[...changed].map(([name, pin]) => pinned(name, pin, file)),
    ...(verdict === 'wrong-id' ? [wrongId()] : []),
  ];
  const isDone = verdict === 'accepted' && unchecked.size === 0;
  const lastStep =
    changed.size > 0 ? `Commit ${file}, and run \`mcpward diff\` in CI.` : `${file} is up to date.`;
  return buildReport(
    project,
    { ...findings, observed, reviewId: verdict === 'accepted' ? undefined : findings.reviewId },
    {
      amend: (result) => (pins.has(result.server) ? asPinned(result) : result),
      nextSteps: isDone ? [lastStep] : undefined,
    },
  );
}

async function decide(
  review: Report,
  comparisons: readonly Comparison[],
  { accept, ask }: BaselineOptions,
): Promise<'accepted' | 'refused' | 'wrong-id'> {
  if (review.reviewId === undefined) return 'accepted';
  if (accept !== undefined) return accept === review.reviewId ? 'accepted' : 'wrong-id';
  const compared = new Set(comparisons.map(({ name }) => name));
  const needsReview = review.results.some(
    ({ status, server }) => status === 'fail' && compared.has(server),
  );
  return !needsReview || (await ask?.(review)) ? 'accepted' : 'refused';
}

/** What each entry would become. A server that left the config has none. */
function candidatePins(
  { lock, visits }: Survey,
  comparisons: readonly Comparison[],
): Map<string, Snapshot | undefined> {
  const pins = new Map<string, Snapshot | undefined>();
  for (const { server, value } of visits) {
    if (value) pins.set(server.name, toPin(server, value, lock?.servers.get(server.name)));
  }
  for (const { name, live } of comparisons) if (!live) pins.set(name, undefined);
  return pins;
}

/** Scans the whole of each server that is pinned, or pinned whole, for the first time. */
async function scanFirstPins(
  project: Project,
  surveyed: Survey,
  pins: ReadonlyMap<string, unknown>,
  rules: readonly Rule[],
): Promise<Observed[]> {
  const observed: Observed[][] = [];
  for (const { server, contract } of surveyed.visits) {
    const before = surveyed.lock?.servers.get(server.name);
    const wasScanned = before && (before.unrecorded ?? []).every((part) => part === 'exactNumbers');
    if (!contract || !pins.has(server.name) || wasScanned) continue;
    const peers = peersOf(project, server.name, surveyed);
    observed.push(
      await withDeadline(project, server, undefined, (signal) =>
        runRules(project, server, rules, { contract, peers, signal }),
      ),
    );
  }
  return observed.flat();
}

function pinned(name: string, pin: Snapshot | undefined, file: string): Observed {
  const message = pin
    ? `Pinned ${describeSize(pin.contract)} in ${file}.`
    : `Removed from ${file}.`;
  return notice('pass', lockRule, name, { message });
}

function wrongId(): Observed {
  return notice('fault', reviewRule, '', {
    message: 'That review id is not the id of these changes, so they were not accepted.',
    remedy:
      'The server or the lockfile has changed since that review. Review the changes shown here.',
  });
}

/** What was pinned no longer fails: a change is accepted, and any other finding is left as a warning. */
function asPinned(result: Result): Result {
  if (result.risk && result.status !== 'skip') return { ...result, status: 'pass', note: true };
  return result.status === 'fail' ? { ...result, status: 'warn' } : result;
}
