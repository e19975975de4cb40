import { lacksParts } from '@mcpward/classifier/partial';
import { checkUses, type Evidence, type Verdict } from '@mcpward/gate/internal';
import type { Lockfile } from '@mcpward/lockfile';
import {
  lockWith,
  pinIn,
  readConflict,
  toPin,
  writePins,
  writeSettled,
  type Conflict,
  type Pin,
} from '@mcpward/lockfile/internal';
import type { Report } from '@mcpward/model';
import {
  byIds,
  inPerson,
  unasked,
  type Answers,
  type Matter,
  type Reviewer,
} from '../baseline/answers';
import { deniableTools, writeDenials } from '../baseline/denials';
import { merge } from '../baseline/merge';
import { describePin, verdictAfter } from '../baseline/outcome';
import { acceptedCode, idsAfterStart } from '../baseline/unstarted';
import { driftSettings } from '../config/types';
import { checkStability } from '../drift/stability';
import { checkedIn, contractsOf, dependenciesOf, survey, type Survey } from '../drift/survey';
import { evidenceOf, verdictOf } from '../gate';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { portablePath } from '../report/relative-location';
import { loadRules } from '../rules/load-rules';
import { loadRoster } from '../servers/roster';
import type { VisitOptions } from '../servers/visit';

export interface BaselineOptions extends ProjectOptions, VisitOptions {
  /** The review ids of the changes to accept. */
  accept?: readonly string[];
  reviewer?: Reviewer;
}

/** What each entry would become. One that left the config becomes nothing. */
type Candidates = Map<string, Pin | undefined>;

/** Pins the servers. A first pin is always written; a failing change only after a review. */
export async function baseline(options: BaselineOptions): Promise<Report> {
  const project = await loadProject(options);
  const { examined, accept } = await examineAccepted(project, options);
  const { surveyed, evidence, conflict, undecided = [] } = examined;
  const { lock } = surveyed;
  const shown = { command: 'baseline', checked: checkedIn(surveyed) };

  const candidates = candidatePins(surveyed, evidence);
  const firstPins = [...candidates.keys()].filter((name) => !pinIn(lock, name));
  const pending = verdictOf(project, evidence, { accepted: firstPins });
  const reviews = pending.reviews.filter(({ name }) => candidates.has(name));
  const given = await answersTo(
    reviews,
    { ...options, accept },
    {
      reportOn: (name) => reportOn(name, project, pending, surveyed),
      newToolsOf: (name) =>
        deniableTools(project, name, lock?.servers.get(name), candidates.get(name)),
    },
  );

  // A file cannot be written with half of a conflict in it.
  const isBlocked = conflict && (undecided.length > 0 || leavesOpen(reviews, given));
  const answers = isBlocked
    ? { ...unasked(reviews), wrongIds: given.wrongIds, isComplete: false }
    : given;
  const isPinned = (name: string): boolean =>
    !isBlocked &&
    (answers.isComplete || answers.accepted.includes(name) || firstPins.includes(name));
  const pins = new Map([...candidates].filter(([name]) => isPinned(name)));
  // First, so that no tool is ever pinned without its denial.
  await writeDenials(project, answers.denials);
  if (conflict && lock && !isBlocked) await writeSettled(conflict, lock);
  if (pins.size > 0) await writePins(project.lockPath, lock, pins);

  const file = portablePath(project.cwd, project.lockPath);
  const changed = [...pins].filter(([name, pin]) => pin !== pinIn(lock, name));
  const written = new Map(changed.map(([name, pin]) => [name, describePin(pin, file)]));
  const verdict = verdictAfter(project, evidence, {
    reviews,
    answers,
    written,
    pinned: [...pins.keys()],
  });
  const report = await buildReport(project, verdict, shown);
  const step = conflict
    ? mergeStep(file, isBlocked)
    : commitStep(project, file, answers, written.size > 0, verdict.passed);
  const isDone = verdict.passed && verdict.reviews.length === 0;
  return { ...report, nextSteps: [...step, ...(isDone ? [] : report.nextSteps)] };
}

/** Refused code is started only once it is accepted. Everything is then examined again. */
async function examineAccepted(
  project: Project,
  options: BaselineOptions,
): Promise<{ examined: Examined; accept?: readonly string[] }> {
  const first = await examineAll(project, options);
  const { accept } = options;
  const before = verdictOf(project, first.evidence, {});
  const started = await acceptedCode(first.surveyed, before, options, (name) =>
    reportOn(name, project, before, first.surveyed),
  );
  if (started.size === 0) return { examined: first, accept };

  // The time that a person took to answer is not the servers'.
  project.startedAt = performance.now();
  const examined = await examineAll(project, { ...options, acceptedCode: started });
  const after = verdictOf(project, examined.evidence, {});
  return { examined, accept: accept && idsAfterStart(accept, started, { before, after }) };
}

/** Starts each server twice, and compares it with the lockfile, or with both sides of one that has merge markers. */
async function examineAll(project: Project, options: VisitOptions): Promise<Examined> {
  const roster = await loadRoster(project);
  const rules = await loadRules(project, roster.servers);
  const conflict = await readConflict(project.lockPath);
  const visit = { ...options, lock: conflict?.sides[0] };
  const surveyed = await survey(project, roster, visit, async (live, { snapshot }, lock) => {
    const { name, settings } = live.server;
    live.record(
      checkUses(name, settings, snapshot.contract, lock?.servers.get(name)?.contract ?? {}),
    );
    live.record(
      await checkStability(project, live, {
        first: snapshot.contract,
        pinned: lock?.servers.get(name)?.contract,
        serverCount: roster.servers.length,
      }),
    );
  });
  // What is pinned, or pinned whole, for the first time has never been looked at.
  const inFull = (pinned?: Pin): boolean => !pinned || ('contract' in pinned && lacksParts(pinned));
  const examine = (lock?: Lockfile): Promise<Evidence> =>
    evidenceOf(project, dependenciesOf(project, { ...surveyed, lock }, { inFull }), {
      rules,
      peers: contractsOf({ ...surveyed, lock }),
      found: surveyed.findings,
    });
  if (!conflict) return { surveyed, evidence: await examine(surveyed.lock) };

  const live = lockWith(candidatePins(surveyed, surveyed));
  const { lock, ...merged } = await merge(project, conflict, {
    live,
    examine,
    isGone: (name) => roster.isGone(name) && roster.isExtensionGone(name),
  });
  return { ...merged, conflict, surveyed: { ...surveyed, lock } };
}

interface Examined {
  surveyed: Survey;
  evidence: Evidence;
  conflict?: Conflict;
  undecided?: string[];
}

/** Nothing is pinned that could not be checked. */
function candidatePins(
  { lock, visits, captured, isGone }: Survey,
  { findings }: Pick<Evidence, 'findings'>,
): Candidates {
  const pins: Candidates = new Map(captured?.pins(lock));
  for (const { server, value } of visits) {
    if (value)
      pins.set(
        server.name,
        toPin(value, lock?.servers.get(server.name), driftSettings(server.settings)),
      );
  }
  for (const name of lock?.servers.keys() ?? []) if (isGone(name)) pins.set(name, undefined);
  for (const { kind, server } of findings) if (kind === 'error') pins.delete(server);
  return pins;
}

async function answersTo(
  reviews: Verdict['reviews'],
  { accept, reviewer }: BaselineOptions,
  matter: Matter,
): Promise<Answers> {
  if (accept) return byIds(reviews, accept);
  return reviewer ? inPerson(reviews, reviewer, matter) : unasked(reviews);
}

function leavesOpen(reviews: Verdict['reviews'], { accepted, isComplete }: Answers): boolean {
  return (
    !isComplete &&
    (accepted.length === 0 ||
      reviews.some(({ name, isNeeded }) => isNeeded && !accepted.includes(name)))
  );
}

function reportOn(
  name: string,
  project: Project,
  verdict: Verdict,
  surveyed: Survey,
): Promise<Report> {
  const own = {
    ...verdict,
    results: verdict.results.filter(({ server }) => server === name),
    outlines: new Map([...verdict.outlines].filter(([id]) => id === name)),
    reviewId: undefined,
  };
  const checked = checkedIn(surveyed).filter(({ server }) => server.name === name);
  return buildReport(project, own, { command: 'baseline', checked, nextSteps: [] });
}

function mergeStep(file: string, isBlocked?: boolean): string[] {
  return [
    isBlocked
      ? `${file} keeps its merge markers until all of this is settled in one run.`
      : `The merge conflict is resolved. Mark it so with \`git add ${file}\`.`,
  ];
}

function commitStep(
  { source, cwd }: Project,
  file: string,
  { denials, isComplete }: Answers,
  isWritten: boolean,
  passed: boolean,
): string[] {
  if (source && denials.size > 0) {
    const config = portablePath(cwd, source.file);
    return [`Commit ${file} and ${config}. Only a guard enforces \`deny\`: see \`mcpward wrap\`.`];
  }
  if (isWritten) return [`Commit ${file}, and run \`mcpward diff\` in CI.`];
  return isComplete && passed ? [`${file} is up to date.`] : [];
}
