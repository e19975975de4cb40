import type { Report, Result } from '@mcpward/model';
import { reveal } from '../text/inert';
import { paragraph, print, span, type Line, type Span, type Style } from '../text/lines';
import { isLong, talliesOf } from '../view/by-rule';
import { detailsOf } from '../view/details';
import { isReview, overviewOf, type Row } from '../view/overview';
import { powersOf } from '../view/powers';
import { isChange, isFinding, isPower, newToolOf } from '../view/results';
import { resultsByServer } from '../view/servers';
import { shareOut } from '../view/shared';
import { verdictOf, type Verdict } from '../view/verdict';
import { byRuleLines } from './by-rule';
import { digestBlocks } from './digest';
import { symbols, type Layout } from './entry';
import { usableWidth, type ConsoleOptions } from './options';
import { overviewLines, reviewIdLines } from './overview';
import { powerLines } from './powers';
import { serverBlocks } from './server';
import { sharedBlocks } from './shared';

const banners: Record<Verdict['level'], Style> = {
  error: 'alarmBanner',
  fail: 'badBanner',
  warn: 'cautionBanner',
  skip: 'cautionBanner',
  pass: 'goodBanner',
};

// In lines.
const screen = 60;
const inView = 30;
const longestWhole = 2 * screen;
const mostLaidOut = 2000;

const howToUnfold =
  'Folded to a line per tool. For every word, add `--verbose` or `--reporter html=report.html`.';

/** The report for a terminal or a log: the overview, the gravest findings, the rest, and the verdict. */
export function formatConsole(report: Report, options: ConsoleOptions = {}): string {
  const layout = { width: usableWidth(options), verbose: options.verbose ?? false };
  const texts = Array.from(blocksOf(report, layout), (block) => print(block, options.color));
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}

function* blocksOf(report: Report, layout: Layout): Generator<Line[]> {
  const rows = isReview(report) ? overviewOf(report) : [];
  const { shared, own } = layout.verbose ? { shared: [], own: report.results } : shareOut(report);
  const blocksFor = (results: Result[]): Iterable<Line[]> =>
    shared.length > 0
      ? sharedBlocks(report, { own: results, shared }, layout)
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

/** The overview, the new powers unless they are in view anyway, and the rest whole or folded. */
function* reviewBlocks(
  report: Report,
  { rows, blocksFor }: { rows: Row[]; blocksFor: (results: Result[]) => Iterable<Line[]> },
  { width, verbose }: Layout,
): Generator<Line[]> {
  const { results, servers } = report;
  const overview = overviewLines(rows, width);
  yield overview;
  // A huge report is not laid out just to be measured.
  const whole =
    results.filter(isFinding).length > mostLaidOut ? undefined : [...blocksFor(results)];
  const length = whole?.reduce((sum, block) => sum + block.length + 1, 0) ?? Infinity;
  const namesServers = servers.length > 1;
  if (length > inView) {
    const room = Math.max(screen / 2, screen - overview.length - 2);
    yield powerLines(powersOf(report), { width, room, namesServers });
  }
  if (verbose || length <= longestWhole || !isLong(report)) {
    yield* whole ?? blocksFor(results);
    return;
  }
  // The overview has said which servers are unchanged.
  const unfolded = results.filter((result) => !isFoldable(result));
  const eventful = new Set(
    unfolded
      .filter((result) => result.status !== 'pass' || result.note)
      .map(({ server }) => server),
  );
  yield* blocksFor(unfolded.filter(({ server }) => eventful.has(server)));
  yield* digestBlocks(results.filter(isFoldable), width, namesServers);
  yield stepLines(howToUnfold, width);
}

/** A change that is a new power keeps its evidence. That of a new tool is on the first screen. */
function isFoldable(result: Result): boolean {
  if (!isChange(result) || !isFinding(result)) return false;
  return !isPower(result) || newToolOf(result) !== undefined || detailsOf(result).length === 0;
}

function verdictLine({ level, title, counts }: Verdict): Line {
  return [
    span(` ${symbols[level].text}${title.toUpperCase()} `, banners[level]),
    span(` ${counts}`),
  ];
}

function stepLines(step: string, width: number): Line[] {
  const spans = reveal(step)
    .split(/(`[^`]*`)/)
    .map((text, index): Span =>
      index % 2 === 1 ? { text, style: 'code', whole: true } : { text },
    );
  return paragraph(spans, { first: span('→ ', 'code') }, width);
}
