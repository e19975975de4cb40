import { groupBy, plural, type Report, type Result } from '@mcpward/model';
import { levelNames, levelOf, levels, type Level } from './results';

export interface Verdict {
  level: Exclude<Level, 'note'>;
  title: string;
  /** Such as `2 failed, 1 warning, 30 passed`. */
  counts: string;
}

const titles: Record<Verdict['level'], string> = {
  error: 'Could not check',
  fail: 'Failed',
  warn: 'Passed with warnings',
  pass: 'Passed',
  skip: 'Nothing was checked',
};

export function verdictOf(report: Report): Verdict {
  const { results } = report;
  const worst = (['error', 'fail', 'warn'] as const).find((level) =>
    results.some(({ status }) => status === level),
  );
  // An ignored finding counts as skipped, but its check did run.
  const hasChecked = results.some(({ status, ignored }) => status !== 'skip' || ignored);
  const level = worst ?? (hasChecked ? 'pass' : 'skip');
  const verdict: Verdict = {
    level,
    title: titles[level],
    counts: countsOf(results) || 'no results',
  };
  return (level === 'pass' || level === 'warn') && ranWithoutLock(report)
    ? { ...verdict, level: 'warn', title: `${verdict.title}, but drift was not checked` }
    : verdict;
}

/** Whether the lockfile was skipped whole: no server was found to match it, or to differ from it. */
function ranWithoutLock({ command, results }: Report): boolean {
  const comparisons = results.filter(({ id, risk }) => id === 'drift/lock' || risk);
  return (
    command === 'run' &&
    comparisons.length > 0 &&
    comparisons.every(({ status, risk }) => status === 'skip' && !risk)
  );
}

export function countsOf(results: readonly Result[]): string {
  const byLevel = groupBy(results, levelOf);
  return levels
    .flatMap((level) => {
      const count = byLevel.get(level)?.length;
      return count ? [describeCount(level, count)] : [];
    })
    .join(', ');
}

function describeCount(level: Level, count: number): string {
  if (level === 'warn' || level === 'note') return plural(count, levelNames[level]);
  const phrase = level === 'error' ? 'not checked' : levelNames[level];
  return plural(count, phrase, phrase);
}
