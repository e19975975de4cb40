import { quote } from '@mcpward/model/internal';
import { holdsStart, type Verdict } from '@mcpward/gate/internal';
import type { ProjectOptions } from '../project';

/** What to do about a report, most urgent first. */
export function nextSteps(
  { results, failing, reviews, reviewId }: Verdict,
  options: ProjectOptions,
): string[] {
  const steps: string[] = [];
  if (results.some(({ status }) => status === 'error')) {
    steps.push('Fix what could not be checked, and run this again.');
  }
  if (reviewId !== undefined && reviews.some(({ isNeeded }) => isNeeded)) {
    // This id covers a contract that only a start of the refused code can show again.
    const launch = options.launch && [...failing].some(holdsStart) ? ['--launch'] : [];
    const accept = baselineCommand(options, ['--accept', reviewId, ...launch]);
    steps.push(`If you accept these changes, pin them with \`${accept}\`.`);
  } else if (reviewId !== undefined) {
    steps.push(`No change needs a review. Pin them with \`${baselineCommand(options)}\`.`);
  }
  // A change explains itself.
  const failure = results.find(({ status, risk }) => status === 'fail' && risk === undefined);
  if (failure) steps.push(`For a rule's help, run \`mcpward explain ${failure.id}\`.`);
  return steps;
}

/** `baseline` on the same servers. A server on the line is not repeated, as it may hold a secret. */
function baselineCommand(options: ProjectOptions, extra: readonly string[] = []): string {
  const flag = (name: string, value?: string): string[] =>
    value === undefined ? [] : [name, quote(value)];
  return [
    'mcpward baseline',
    ...extra,
    ...(options.sandbox ? ['--sandbox'] : []),
    ...flag('--config', options.config),
    ...flag('--lockfile', options.lockfile),
    ...(options.server ?? []).flatMap((name) => flag('--server', name)),
    ...flag('--shard', options.shard),
    ...(options.url === undefined ? [] : ['--url URL']),
    ...(options.command?.length ? ['-- COMMAND'] : []),
  ].join(' ');
}
