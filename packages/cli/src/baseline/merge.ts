import { lockRule, reviewRule, type Evidence } from '@mcpward/gate/internal';
import type { Lockfile } from '@mcpward/lockfile';
import { settleConflict, type Conflict } from '@mcpward/lockfile/internal';
import type { Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import type { Survey } from '../drift/survey';
import { verdictOf } from '../gate';
import type { Project } from '../project';

interface Checks {
  live: Lockfile;
  isGone: (name: string) => boolean;
  examine: (lock: Lockfile) => Promise<Evidence>;
}

interface Merged {
  lock: Lockfile;
  evidence: Evidence;
  /** The entries that the two sides differ on, and that could be settled only by checking them. */
  undecided: string[];
}

/** Code is judged by its pin before it starts. What our side refuses, theirs may have reviewed. */
export async function surveyEitherSide(
  { sides: [ours, theirs], disputes }: Conflict,
  surveyWith: (lock: Lockfile) => Promise<Survey>,
): Promise<Survey> {
  const surveyed = await surveyWith(ours);
  const refused = new Set(
    surveyed.visits.filter(({ unstarted }) => unstarted).map(({ server }) => server.name),
  );
  if (!disputes.some(({ name }) => refused.has(name))) return surveyed;
  const others = [...theirs.servers].filter(([name]) => refused.has(name));
  return surveyWith({ ...ours, servers: new Map([...ours.servers, ...others]) });
}

/** Makes one lock of the two sides of a merge, and gives what is left to review against it. */
export async function merge(project: Project, conflict: Conflict, checks: Checks): Promise<Merged> {
  const measure = async (side: Lockfile): Promise<Map<string, number>> =>
    distancesIn(project, await checks.examine(side));
  const distances = [await measure(conflict.sides[0]), await measure(conflict.sides[1])] as const;
  const { lock, mixed, undecided } = settleConflict(conflict, {
    ...checks,
    distance: (name, side) => distances[side].get(name) ?? 0,
  });

  const { findings, news = [], ...rest } = await checks.examine(lock);
  const doubts = mixed.map(mixedEntry);
  const evidence = {
    ...rest,
    findings: [
      ...findings.filter(
        ({ id, kind, server }) =>
          !(kind === 'pass' && id === lockRule.id && mixed.includes(server)),
      ),
      ...doubts,
      ...undecided.map(undecidedEntry),
    ],
    news: news.map((own) => ({
      ...own,
      findings: [...own.findings, ...doubts.filter(({ server }) => server === own.name)],
    })),
  };
  return { lock, evidence, undecided };
}

/** What fails counts first, and the share of the rest stays under one. */
function distancesIn(project: Project, evidence: Evidence): Map<string, number> {
  const { failing } = verdictOf(project, evidence, {});
  return new Map(
    evidence.news?.map(({ name, findings }) => [
      name,
      findings.filter((finding) => failing.has(finding)).length + 1 - 1 / (findings.length + 1),
    ]),
  );
}

function mixedEntry(name: string): Finding {
  return createFinding('fault', reviewRule, name, {
    message: 'Both branches changed this entry, and neither pinned it as it is now.',
    remedy:
      'Any changes shown are against the lines that git merged. Review them, and the entry in the lockfile.',
  });
}

function undecidedEntry(name: string): Finding {
  return createFinding('error', lockRule, name, {
    message: 'The two sides of the merge differ on this entry, and it was not checked.',
    remedy:
      'Run `mcpward baseline` where it can be checked, with no --server, --shard or `skip` that leaves it out.',
  });
}
