import type { Verdict } from '@mcpward/gate/internal';
import { pinIn, writePins, writeSettled } from '@mcpward/lockfile/internal';
import type { Report } from '@mcpward/model';
import {
  byIds,
  inPerson,
  leavesOpen,
  unasked,
  type Answers,
  type Matter,
  type Reviewer,
} from '../baseline/answers';
import { deniableTools, writeDenials } from '../baseline/denials';
import { candidatePins, examineAll, type Examined } from '../baseline/examine';
import { commitStep, describePin, mergeStep, verdictAfter } from '../baseline/outcome';
import { acceptedCode, idsAfterStart } from '../baseline/unstarted';
import { checkedIn, type Survey } from '../drift/survey';
import { verdictOf } from '../gate';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { portablePath } from '../report/relative-location';
import type { VisitOptions } from '../servers/visit';

export interface BaselineOptions extends ProjectOptions, VisitOptions {
  /** The review ids of the changes to accept. */
  accept?: readonly string[];
  reviewer?: Reviewer;
}

/** Pins the servers. A first pin is always written; a failing change only after a review. */
export async function baseline(options: BaselineOptions): Promise<Report> {
  const { project, examined, accept } = await examineAccepted(await loadProject(options), options);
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
  const outcome = { reviews, answers, written, pinned: [...pins.keys()] };
  const verdict = verdictAfter(project, evidence, outcome);
  const report = await buildReport(project, verdict, shown);
  const step = conflict ? mergeStep(file, isBlocked) : commitStep(project, outcome, verdict);
  const isDone = verdict.passed && verdict.reviews.length === 0;
  return { ...report, nextSteps: [...step, ...(isDone ? [] : report.nextSteps)] };
}

/** Refused code is started only once it is accepted. Everything is then examined again. */
async function examineAccepted(
  project: Project,
  options: BaselineOptions,
): Promise<{ project: Project; examined: Examined; accept?: readonly string[] }> {
  const first = await examineAll(project, options);
  const { accept } = options;
  const before = verdictOf(project, first.evidence, {});
  const started = await acceptedCode(first.surveyed, before, options, (name) =>
    reportOn(name, project, before, first.surveyed),
  );
  if (started.size === 0) return { project, examined: first, accept };

  // The time that a person took to answer is not the servers'.
  const startedAt = performance.now();
  const examined = await examineAll(
    { ...project, startedAt },
    { ...options, acceptedCode: started },
  );
  const after = verdictOf(project, examined.evidence, {});
  return {
    // A further id covers the contract too, so the command that accepts it has to start the server.
    project: { ...project, startedAt, options: { ...project.options, launch: true } },
    examined,
    accept: accept && idsAfterStart(accept, started, { before, after }),
  };
}

async function answersTo(
  reviews: Verdict['reviews'],
  { accept, reviewer }: BaselineOptions,
  matter: Matter,
): Promise<Answers> {
  if (accept) return byIds(reviews, accept);
  return reviewer ? inPerson(reviews, reviewer, matter) : unasked(reviews);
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
