import { listOf, plural, type Report } from '@mcpward/model';
import { clip } from '../text/clip';
import { reveal } from '../text/inert';
import { print, span, type Line } from '../text/lines';
import { markup } from '../text/markup';
import { detailLines } from '../view/detail-lines';
import { bySubject, exampleOf, foldEntries, type Entry } from '../view/entries';
import { isNoteworthy, kindNames, levelOf, newToolOf } from '../view/results';
import { fenced } from './escape';
import { icons, longestCell } from './parts';
import type { Room } from './room';

const blockWidth = 100;

/** As much of the evidence as there is room for, and how many pieces that leaves out. */
export function evidenceBlocks({ results }: Report, room: Room): { blocks: string[]; cut: number } {
  const all = foldEntries(results.filter(isNoteworthy)).filter(
    ({ result, details, names }) =>
      details.length > 0 || names.length > 1 || result.message.length > longestCell,
  );
  // Each piece is charged for a fold of its own, so that the gravest get in first.
  const byNeed = all.toSorted((a, b) => Number(canWait(a)) - Number(canWait(b)));
  const kept = new Set(room.fit(byNeed, (entry) => evidenceFold([entry])));
  const blocks = bySubject(all.filter((entry) => kept.has(entry))).map(evidenceFold);
  return { blocks, cut: all.length - kept.size };
}

/** The row of a new tool says much of what it is, while that of a failure only names it. */
function canWait({ result }: Entry): boolean {
  if (newToolOf(result)) return result.labels?.[0]?.name !== 'runs-code';
  return result.status !== 'fail' && result.status !== 'error';
}

/** The evidence about one subject, a click away. */
function evidenceFold(entries: [Entry, ...Entry[]]): string {
  const [{ result, names }] = entries;
  const { kind, name } = result.subject;
  const subject = names.length > 1 ? plural(names.length, kindNames[kind]) : name;
  const label = reveal(clip(kind === 'server' ? result.server || 'mcpward' : subject, longestCell));
  const ids = [...new Set(entries.map((entry) => reveal(entry.result.id)))];
  const summary = markup`${icons[levelOf(result)]} <code>${label}</code>:${ids.map((id) => markup` <code>${id}</code>`)}`;
  const start = markup`<details${result.status === 'error' && ' open'}><summary>${summary}</summary>`;
  const subjects = names.length > 1 ? [print([comment(listOf(names, 100))])] : [];
  const body = [...subjects, ...entries.map(evidenceText)].join('\n\n');
  return `${start.text}\n\n${fenced(body, 'diff')}\n\n</details>`;
}

function evidenceText(entry: Entry): string {
  const example = exampleOf(entry);
  return print([
    comment(entry.result.message),
    ...(example === undefined ? [] : [comment(`In ${example}, for example:`)]),
    ...detailLines(entry.details, { width: blockWidth, split: true }),
  ]);
}

function comment(text: string): Line {
  return [span(`# ${reveal(text)}`)];
}
