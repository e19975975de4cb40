import { groupBy, type Report, type Result } from '@mcpward/model';
import { summarize } from '@mcpward/model/internal';
import { reveal } from './text/inert';
import { markup, type Markup } from './text/markup';
import { detailsOf } from './view/details';
import { headlineOf, plainText } from './view/plain';
import { describeSubject, levelNames, levelOf } from './view/results';

/** JUnit XML, with a `testsuite` for each family and a `testcase` for each result. */
export function formatJunit({ results, timestamp }: Report): string {
  const suites = [...groupBy(results, ({ family }) => family)].map(
    ([family, members]) => markup`
  <testsuite name="${reveal(family)}" ${totals(members)} timestamp="${timestamp.slice(0, 19)}">${testCases(members)}
  </testsuite>`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="mcpward" ${totals(results)}>${suites}
</testsuites>
`.text;
}

function totals(results: readonly Result[]): Markup {
  const { total, failed, errors, skipped } = summarize(results);
  return markup`tests="${total}" failures="${failed}" errors="${errors}" skipped="${skipped}" time="${seconds(results)}"`;
}

function seconds(results: readonly Result[]): string {
  return (results.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0) / 1000).toFixed(3);
}

function testCases(results: readonly Result[]): Markup[] {
  const seen = new Map<string, number>();
  return results.map((result) => {
    // CI systems keep one case per name, and track it from run to run, so the message stays out.
    const name = [reveal(result.id), describeSubject(result), reveal(result.pointer)]
      .filter(Boolean)
      .join(' ');
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    const { file, line } = result.location ?? {};
    const place = [
      file && markup` file="${reveal(file)}"`,
      line !== undefined && markup` line="${line}"`,
    ];
    return markup`
    <testcase classname="${reveal(result.id)}" name="${name}${count > 1 && ` (${count})`}" time="${seconds([result])}"${place}>
      ${outcome(result)}
    </testcase>`;
  });
}

function outcome(result: Result): Markup {
  const level = levelOf(result);
  const text = plainText(headlineOf(result), detailsOf(result));
  const message = reveal(result.message);
  if (level === 'skip') return markup`<skipped message="${message}">${text}</skipped>`;
  if (level !== 'error' && level !== 'fail')
    return markup`<system-out>${levelNames[level]}: ${text}</system-out>`;
  const element = level === 'error' ? 'error' : 'failure';
  return markup`<${element} type="${reveal(result.id)}" message="${message}">${text}</${element}>`;
}
