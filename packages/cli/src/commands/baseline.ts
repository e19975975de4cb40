import { lacksParts } from '@mcpward/classifier/partial';
import {
  checkUses,
  describeSize,
  lockRule,
  reviewRule,
  type Verdict,
} from '@mcpward/gate/internal';
import { toPin, writePins } from '@mcpward/lockfile/internal';
import type { Finding, Report, Snapshot } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { driftSettings } from '../config/types';
import { checkStability } from '../drift/stability';
import { contractsOf, dependenciesOf, survey, type Survey } from '../drift/survey';
import { evidenceOf, verdictOf } from '../gate';
import { loadProject, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { portablePath } from '../report/relative-location';
import { loadRules } from '../rules/load-rules';
import { loadRoster } from '../servers/roster';
import type { VisitOptions } from '../servers/visit';

export interface BaselineOptions extends ProjectOptions, VisitOptions {
  /** The review id of the changes to accept. */
  accept?: string;
  /** Shows a person the changes, and asks whether to accept them. */
  ask?: (report: Report) => Promise<boolean>;
}

/** Pins the servers. A first pin is always written; a failing change only after a review. */
export async function baseline(options: BaselineOptions): Promise<Report> {
  const project = await loadProject(options);
  const roster = await loadRoster(project);
  const rules = await loadRules(project, roster.servers);
  const surveyed = await survey(project, roster, options, async (live, { snapshot }, lock) => {
    const { name, settings } = live.server;
    live.record(
      checkUses(name, settings, snapshot.contract, lock?.servers.get(name)?.contract ?? {}),
    );
    live.record(await checkStability(project, live, snapshot.contract));
  });
  const { lock, visits } = surveyed;
  // What is pinned, or pinned whole, for the first time has never been looked at.
  const inFull = (pinned?: Snapshot): boolean => !pinned || lacksParts(pinned);
  const evidence = await evidenceOf(project, dependenciesOf(project, surveyed, { inFull }), {
    rules,
    peers: contractsOf(surveyed),
    found: surveyed.findings,
  });
  const shown = { command: 'baseline', checked: visits };

  const unchecked = new Set(
    evidence.findings.filter(({ kind }) => kind === 'error').map(({ server }) => server),
  );
  const candidates = candidatePins(surveyed).filter(([name]) => !unchecked.has(name));
  const firstPins = candidates.filter(([name]) => !lock?.servers.has(name));
  const pending = verdictOf(project, evidence, { accepted: firstPins.map(([name]) => name) });
  const answer = await answerTo(pending, options, () => buildReport(project, pending, shown));
  const pins = new Map(answer === 'accepted' ? candidates : firstPins);
  if (pins.size > 0) await writePins(project.lockPath, lock, pins);

  const file = portablePath(project.cwd, project.lockPath);
  const changed = new Map([...pins].filter(([name, pin]) => pin !== lock?.servers.get(name)));
  const findings = [
    ...evidence.findings.filter(({ id, server }) => !(changed.has(server) && id === lockRule.id)),
    ...[...changed].map(([name, pin]) => pinned(name, pin, file)),
    ...(answer === 'wrong-id' ? [wrongId()] : []),
  ];
  const verdict = verdictOf(project, { ...evidence, findings }, { accepted: [...pins.keys()] });
  const lastStep =
    changed.size > 0 ? `Commit ${file}, and run \`mcpward diff\` in CI.` : `${file} is up to date.`;
  const isDone = answer === 'accepted' && unchecked.size === 0;
  return buildReport(project, verdict, { ...shown, nextSteps: isDone ? [lastStep] : undefined });
}

async function answerTo(
  { reviewId, reviews }: Verdict,
  { accept, ask }: BaselineOptions,
  report: () => Promise<Report>,
): Promise<'accepted' | 'refused' | 'wrong-id'> {
  if (reviewId === undefined) return 'accepted';
  if (accept !== undefined) return accept === reviewId ? 'accepted' : 'wrong-id';
  if (!reviews.some(({ isNeeded }) => isNeeded)) return 'accepted';
  return (await ask?.(await report())) ? 'accepted' : 'refused';
}

/** What each entry would become. A server that left the config has none. */
function candidatePins({ lock, visits, isGone }: Survey): [string, Snapshot | undefined][] {
  const pins = new Map<string, Snapshot | undefined>();
  for (const { server, value } of visits) {
    if (value)
      pins.set(
        server.name,
        toPin(value, lock?.servers.get(server.name), driftSettings(server.settings)),
      );
  }
  for (const name of lock?.servers.keys() ?? []) if (isGone(name)) pins.set(name, undefined);
  return [...pins];
}

function pinned(name: string, pin: Snapshot | undefined, file: string): Finding {
  const message = pin
    ? `Pinned ${describeSize(pin.contract)} in ${file}.`
    : `Removed from ${file}.`;
  return createFinding('pass', lockRule, name, { message });
}

function wrongId(): Finding {
  return createFinding('fault', reviewRule, '', {
    message: 'That review id is not the id of these changes, so they were not accepted.',
    remedy:
      'The server or the lockfile has changed since that review. Review the changes shown here.',
  });
}
