import type { Report, Result } from '@mcpward/model';
import type { Line } from '../text/lines';
import { isLong } from '../view/by-rule';
import { detailsOf } from '../view/details';
import type { Row } from '../view/overview';
import { powersOf } from '../view/powers';
import { isChange, isFinding, isNoteworthy, isPower, levelOf, newToolOf } from '../view/results';
import { digestBlocks } from './digest';
import type { Layout } from './entry';
import { overviewLines } from './overview';
import { powerLines } from './powers';
import { stepLines } from './step';

// In lines.
const screen = 60;
const inView = 30;
const longestWhole = 2 * screen;

/** A report with more findings is not laid out just to be measured. */
const mostLaidOut = 2000;

const howToUnfold =
  'Folded to a line per tool. For every word, add `--verbose` or `--reporter html=report.html`.';

/** The overview, the new powers unless they are in view anyway, and the rest whole or folded. */
export function* reviewBlocks(
  report: Report,
  { rows, blocksFor }: { rows: Row[]; blocksFor: (results: Result[]) => Iterable<Line[]> },
  { width, verbose }: Layout,
): Generator<Line[]> {
  const { results, servers } = report;
  const overview = overviewLines(rows, width);
  yield overview;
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
      .filter((result) => isNoteworthy(result) && levelOf(result) !== 'pass')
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
