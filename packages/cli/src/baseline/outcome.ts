import { describeFiles } from '@mcpward/extensions/pin';
import {
  describeSize,
  lockRule,
  reviewRule,
  type Evidence,
  type Verdict,
} from '@mcpward/gate/internal';
import type { Pin } from '@mcpward/lockfile/internal';
import { listOf, plural, type Finding, type Result } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { verdictOf } from '../gate';
import type { Project } from '../project';
import { portablePath } from '../report/relative-location';
import type { Answers } from './answers';

/** What `baseline` did. */
interface Outcome {
  /** The reviews that were open at its start. */
  reviews: Verdict['reviews'];
  answers: Answers;
  /** All that is now pinned as it is. */
  pinned: readonly string[];
  /** What was done to each entry that changed, from `describePin`. */
  written: ReadonlyMap<string, string>;
}

export function describePin(pin: Pin | undefined, file: string): string {
  if (!pin) return `Removed from ${file}`;
  if ('files' in pin) return `Pinned ${describeFiles(pin)} in ${file}`;
  const { packages } = pin.identity?.artifact ?? {};
  const code = packages ? `, and the code of ${plural(packages.length, 'package')},` : '';
  return `Pinned ${describeSize(pin.contract)}${code} in ${file}`;
}

/** The verdict once the pins are written. It does not repeat the changes that somebody has just decided on. */
export function verdictAfter(project: Project, evidence: Evidence, outcome: Outcome): Verdict {
  const { reviews, answers, pinned, written } = outcome;
  const { news = [] } = evidence;
  const isPartial =
    written.size > 0 && answers.accepted.length > 0 && answers.wrongIds.length === 0;
  const putOff = isPartial ? reviews.filter(({ name }) => !pinned.includes(name)) : [];
  const isPutOff = (name: string): boolean => putOff.some((review) => review.name === name);
  const newsOf = (name: string): readonly Finding[] =>
    news.find((each) => each.name === name)?.findings ?? [];
  const folded = new Set(putOff.flatMap(({ name }) => newsOf(name)));
  const isOutdated = ({ id, server }: Finding): boolean =>
    written.has(server) && (id === lockRule.id || id === reviewRule.id);

  const findings = [
    ...evidence.findings.filter((finding) => !isOutdated(finding) && !folded.has(finding)),
    ...[...written].map(([name, done]) => ({
      ...pinNote(name, done, newsOf(name), answers.denials.get(name)),
      location: { file: project.lockPath },
    })),
    ...putOff.map((review) => stillOpen(review, newsOf(review.name))),
    ...answers.wrongIds.map((id) => wrongId(id, project)),
  ];
  // An id is offered only beside the changes that it accepts.
  const shownNews = news.filter(({ name }) => !isPutOff(name));
  const verdict = verdictOf(
    project,
    { ...evidence, findings, news: shownNews },
    { accepted: pinned },
  );
  const quietly = (result: Result): Result =>
    result.note && answers.accepted.includes(result.server)
      ? { ...result, note: undefined }
      : result;
  return { ...verdict, results: verdict.results.map(quietly) };
}

function pinNote(
  name: string,
  done: string,
  news: readonly Finding[],
  denied: string[] = [],
): Finding {
  const changes = news.filter(({ change }) => change).length;
  const count = changes > 0 ? `, with ${plural(changes, 'change')}` : '';
  const denial = denied.length > 0 ? ` Added ${listOf(denied, 10)} to \`deny\`.` : '';
  return createFinding('pass', lockRule, name, { message: `${done}${count}.${denial}` });
}

function stillOpen(
  { name, isNeeded }: Verdict['reviews'][number],
  news: readonly Finding[],
): Finding {
  return createFinding(isNeeded ? 'fault' : 'skip', reviewRule, name, {
    message: `Not accepted, so its pin stays as it was. \`mcpward diff\` shows ${plural(news.length, 'finding')}.`,
  });
}

function wrongId(id: string, { options }: Project): Finding {
  return createFinding('fault', reviewRule, '', {
    message: `${id} is not the id of any of these changes, so it accepted nothing.`,
    remedy: whyWrong(id, options),
  });
}

function whyWrong(id: string, { server, shard }: Project['options']): string {
  if (!/^[0-9a-f]{32}$/.test(id))
    return 'An id has 32 hexadecimal digits. Copy it whole from the report.';
  if ((server ?? shard) === undefined)
    return 'It is for another set of servers, or for changes that are pinned already or no longer the same. Review those shown here.';
  return `If it is for another set of servers, leave out ${server ? '--server' : '--shard'}. Otherwise review the changes shown here, and use their id.`;
}

export function mergeStep(file: string, isBlocked?: boolean): string[] {
  return [
    isBlocked
      ? `${file} keeps its merge markers until all of this is settled in one run.`
      : `The merge conflict is resolved. Mark it so with \`git add ${file}\`.`,
  ];
}

export function commitStep(
  { source, cwd, lockPath }: Project,
  { answers, written }: Outcome,
  { passed }: Verdict,
): string[] {
  const file = portablePath(cwd, lockPath);
  if (source && answers.denials.size > 0) {
    const config = portablePath(cwd, source.file);
    return [`Commit ${file} and ${config}. Only a guard enforces \`deny\`: see \`mcpward wrap\`.`];
  }
  if (written.size > 0) return [`Commit ${file}, and run \`mcpward diff\` in CI.`];
  return answers.isComplete && passed ? [`${file} is up to date.`] : [];
}
