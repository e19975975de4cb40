import { listOf, plural, type Report } from '@mcpward/model';
import { reveal } from '../text/inert';
import { print, span, type Line } from '../text/lines';
import { markup } from '../text/markup';
import { detailLines } from '../view/detail-lines';
import { bySubject, exampleOf, foldEntries, type Entry } from '../view/entries';
import { isLong, overviewOf, type Tally } from '../view/overview';
import { isNoteworthy, kindNames, levelNames, levelOf, type Level } from '../view/results';
import { verdictOf } from '../view/verdict';
import { code, fenced, prose } from './escape';

/** A comment holds 65,536 characters. These shares, in bytes, leave room for the rest. */
const room = { steps: 3000, overview: 4000, table: 20_000, evidence: 34_000 };
const longestCell = 300;
const blockWidth = 100;

const icons: Record<Level, string> = {
  error: '🛑',
  fail: '❌',
  warn: '⚠️',
  note: 'ℹ️',
  skip: '⏭️',
  pass: '✅',
};

/** Markdown for a pull request or a job summary: the verdict, a table by risk, then the evidence. */
export function formatMarkdown(report: Report): string {
  const { level, title, counts } = verdictOf(report);
  const entries = foldEntries(report.results.filter(isNoteworthy));
  const blocks = [
    `## ${icons[level]} mcpward ${prose(report.command)}: ${title}`,
    `${counts}.`,
    level === 'error' && '> **Not everything could be checked, so this is not a pass.**',
    isLong(report) && fit(overviewOf(report), tallyItem, room.overview).join('\n'),
    ...table(entries, report.servers.length !== 1),
    ...evidence(entries),
    ...fit(report.nextSteps, stepParagraph, room.steps),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function tallyItem({ level, id, count, subjects }: Tally): string {
  const shown = subjects.slice(0, 3).map((subject) => code(shorten(subject)));
  const rest = subjects.length > 3 ? ` and ${subjects.length - 3} more` : '';
  return `- ${icons[level]} **${count}** ${code(id)}: ${shown.join(', ')}${rest}`;
}

function table(entries: Entry[], namesServers: boolean): string[] {
  if (entries.length === 0) return [];
  const headings = ['Status', 'Risk', 'Server', 'Subject', 'What', 'Rule'];
  const line = (cells: string[]): string =>
    `| ${(namesServers ? cells : cells.toSpliced(headings.indexOf('Server'), 1)).join(' | ')} |`;
  const rows = fit(entries, (entry) => line(cellsOf(entry)), room.table);
  const head = [headings, headings.map(() => '---')].map(line);
  return [[...head, ...rows].join('\n'), leftOut(entries.length - rows.length, 'row')];
}

function cellsOf({ result, names }: Entry): string[] {
  const level = levelOf(result);
  const { kind, name } = result.subject;
  const prefix = kind === 'tool' ? '' : `${kindNames[kind]} `;
  const subject =
    names.length > 1 ? plural(names.length, kindNames[kind]) : prefix + code(shorten(name));
  const message = result.case === undefined ? result.message : `${result.case}: ${result.message}`;
  return [
    `${icons[level]}&nbsp;${levelNames[level]}`,
    [result.risk, result.undecided && 'undecided'].filter(Boolean).join(', '),
    code(shorten(result.server)),
    kind === 'server' ? '' : subject,
    prose(shorten(message)),
    code(result.id),
  ];
}

function shorten(text: string): string {
  return text.length > longestCell ? `${text.slice(0, longestCell)}…` : text;
}

function evidence(entries: Entry[]): string[] {
  const withMore = entries.filter(
    ({ result, details, names }) =>
      details.length > 0 || names.length > 1 || result.message.length > longestCell,
  );
  // Each piece is charged for a fold of its own, so that the riskiest get in first.
  const kept = fitting(withMore, (entry) => evidenceFold([entry]), room.evidence);
  return [
    ...bySubject(kept).map(evidenceFold),
    leftOut(withMore.length - kept.length, 'piece of evidence', 'pieces of evidence'),
  ];
}

/** The evidence about one subject, a click away. */
function evidenceFold(entries: [Entry, ...Entry[]]): string {
  const [{ result, names }] = entries;
  const { kind, name } = result.subject;
  const subject = names.length > 1 ? plural(names.length, kindNames[kind]) : name;
  const label = reveal(shorten(kind === 'server' ? result.server || 'mcpward' : subject));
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

function stepParagraph(step: string): string {
  const parts = step.split(/`([^`]+)`([.,;:]?)/);
  const formats = [prose, code, String];
  return `→ ${parts.map((part, index) => formats[index % 3]?.(part)).join('')}`;
}

/** Formats the items that fit. */
function fit<Item>(
  items: readonly Item[],
  format: (item: Item) => string,
  bytes: number,
): string[] {
  return fitting(items, format, bytes).map(format);
}

/** An item is whole or absent: half a description would mislead. */
function fitting<Item>(
  items: readonly Item[],
  format: (item: Item) => string,
  bytes: number,
): Item[] {
  const kept: Item[] = [];
  let left = bytes;
  let misses = 0;
  for (const item of items) {
    const size = Buffer.byteLength(format(item)) + 2;
    if (size <= left) {
      kept.push(item);
      left -= size;
    } else if ((misses += 1) > 3) break;
  }
  return kept;
}

function leftOut(count: number, noun: string, nouns?: string): string {
  return count === 0
    ? ''
    : `**${plural(count, noun, nouns)} did not fit.** The console and HTML reports have everything.`;
}
