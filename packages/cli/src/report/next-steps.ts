import type { Result } from '@mcpward/model';
import type { Project, ProjectOptions } from '../project';

/** What to do about a report, most urgent first. */
export function nextSteps(
  project: Project,
  results: readonly Result[],
  reviewId?: string,
): string[] {
  const steps: string[] = [];
  const failed = results.filter(({ status }) => status === 'fail');
  const isReviewable = ({ family }: Result): boolean => family === 'drift' || family === 'security';
  if (results.some(({ status }) => status === 'error')) {
    steps.push('Fix what could not be checked, and run this again.');
  }
  if (reviewId !== undefined && failed.some(isReviewable)) {
    const accept = baselineCommand(project.options, ['--accept', reviewId]);
    steps.push(`If you accept these changes, pin them with \`${accept}\`.`);
  } else if (reviewId !== undefined) {
    steps.push(`No change needs a review. Pin them with \`${baselineCommand(project.options)}\`.`);
  }
  const example = [...failed, ...results.filter(({ status }) => status === 'warn')].find(
    ({ family }) => family !== 'drift',
  );
  if (example) steps.push(`For a rule's help, run \`mcpward explain ${example.id}\`.`);
  return steps;
}

/** `baseline` on the same servers. A server on the line is not repeated, as it may hold a secret. */
function baselineCommand(options: ProjectOptions, extra: readonly string[] = []): string {
  const flag = (name: string, value?: string): string[] =>
    value === undefined ? [] : [name, quote(value)];
  return [
    'mcpward baseline',
    ...extra,
    ...flag('--config', options.config),
    ...flag('--lockfile', options.lockfile),
    ...(options.server ?? []).flatMap((name) => flag('--server', name)),
    ...flag('--shard', options.shard),
    ...(options.url === undefined ? [] : ['--url URL']),
    ...(options.command?.length ? ['-- COMMAND'] : []),
  ].join(' ');
}

/** For people to read, too: `shell-quote` would put a backslash before each `@`, `:` and `=`. */
export function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
