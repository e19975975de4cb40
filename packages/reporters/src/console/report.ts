import type { Report, Result } from '@mcpward/model';
import { print, span, type Line, type Style } from '../text/lines';
import { isLong, talliesOf } from '../view/by-rule';
import { isReview, overviewOf } from '../view/overview';
import { resultsByServer } from '../view/servers';
import { isCrowded, shareOut } from '../view/shared';
import { isFinding, isNoteworthy } from '../view/results';
import { verdictOf, type Verdict } from '../view/verdict';
import { byRuleLines } from './by-rule';
import { symbols, type Layout } from './entry';
import { usableWidth, type ConsoleOptions } from './options';
import { reviewIdLines } from './overview';
import { reviewBlocks } from './review';
import { serverBlocks } from './server';
import { sharedBlocks } from './shared';
import { stepLines } from './step';

const banners: Record<Verdict['level'], Style> = {
  error: 'alarmBanner',
  fail: 'badBanner',
  warn: 'cautionBanner',
  skip: 'cautionBanner',
  pass: 'goodBanner',
};

/** The report for a terminal or a log: the overview, the gravest findings, the rest, and the verdict. */
export function formatConsole(report: Report, options: ConsoleOptions = {}): string {
  const layout = { width: usableWidth(options), verbose: options.verbose ?? false };
  const texts = Array.from(blocksOf(report, layout), (block) => print(block, options.color));
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}

function* blocksOf(report: Report, layout: Layout): Generator<Line[]> {
  const rows = isReview(report) ? overviewOf(report) : [];
  const { shared, own } = layout.verbose ? { shared: [], own: report.results } : shareOut(report);
  const isQuiet = !layout.verbose && isCrowded(report) && !report.results.some(isFinding);
  // An overview names every server, so that one with nothing to show needs no other line.
  const serversIn = (results: Result[]): Report['servers'] => {
    const ids = new Set(results.filter(isNoteworthy).map(({ server }) => server));
    return rows.length > 0 ? report.servers.filter(({ id }) => ids.has(id)) : report.servers;
  };
  const blocksFor = (results: Result[]): Iterable<Line[]> =>
    shared.length > 0 || isQuiet
      ? sharedBlocks({ ...report, servers: serversIn(results) }, { own: results, shared }, layout)
      : wholeBlocks({ ...report, results }, layout);

  if (rows.length > 0)
    yield* reviewBlocks({ ...report, results: own }, { rows, blocksFor }, layout);
  else yield* blocksFor(own);
  if (isLong({ results: own })) yield byRuleLines(talliesOf(report), layout.width);
  yield reviewIdLines(rows);
  yield [verdictLine(verdictOf(report))];
  yield report.nextSteps.flatMap((step) => stepLines(step, layout.width));
}

function* wholeBlocks(report: Report, layout: Layout): Generator<Line[]> {
  for (const [server, results] of resultsByServer(report))
    yield* serverBlocks(server, results, layout);
}

function verdictLine({ level, title, counts }: Verdict): Line {
  return [
    span(` ${symbols[level].text}${title.toUpperCase()} `, banners[level]),
    span(` ${counts}`),
  ];
}
