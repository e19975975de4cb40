import { groupBy, plural, type Report, type Result } from '@mcpward/model';
import { clip } from '../text/clip';
import { isLong } from '../view/by-rule';
import { digestsOf, sectionOf, sections } from '../view/digest';
import { foldEntries, type Entry } from '../view/entries';
import { isReview } from '../view/overview';
import {
  isChange,
  isFinding,
  isNoteworthy,
  kindNames,
  levelNames,
  levelOf,
  newToolOf,
} from '../view/results';
import { code, prose } from './escape';
import { icons, longestCell, shortCode, table, tableRow } from './parts';
import type { Room } from './room';

/** What one row of a table is about. Where there is no room for the row, its names stand for it. */
interface Item {
  /** Empty for what is no change, and in a report that is no review. */
  section: string;
  /** The riskiest of its results. */
  result: Result;
  isNewTool: boolean;
  names: string[];
  row: () => string;
}

export interface Findings {
  blocks: string[];
  /** How many rows there was no room for, how many of them are not even named, and whether a new tool is one. */
  cut: { rows: number; names: number; hasNewTool: boolean };
}

const rowsBeforeNames = 20;
/** In bytes. The gravest evidence is worth more than the last rows, whose names are there anyway. */
const roomForEvidence = 10_000;

const headings = ['Status', 'Risk', 'Server', 'Subject', 'What', 'Rule'];
const digestHeadings = ['', 'Server', 'Subject', 'What'];

/** The tables of findings. Every name gets its room before any row does, a new tool's first of all. */
export function findingBlocks(report: Report, room: Room): Findings {
  const namesServers = report.servers.length !== 1;
  const withoutServer = (all: string[], cells = all): string[] =>
    namesServers ? cells : cells.toSpliced(all.indexOf('Server'), 1);
  const isFolded = isReview(report) && isLong(report);
  const [folded, single] = partition(
    // The overview has said which servers are unchanged.
    report.results.filter(
      (result) => isNoteworthy(result) && !(isFolded && levelOf(result) === 'pass'),
    ),
    (result) => isFolded && isChange(result) && isFinding(result),
  );
  const items = [
    ...foldEntries(single).map((entry): Item => ({
      section:
        isReview(report) && isChange(entry.result) && !isFolded ? sectionOf(entry.result) : '',
      result: entry.result,
      isNewTool: newToolOf(entry.result) !== undefined,
      names: entry.names,
      row: () => tableRow(withoutServer(headings, cellsOf(entry))),
    })),
    ...digestsOf(folded).flatMap(([section, digests]) =>
      digests.map(({ results: [result], names, summary, more }): Item => {
        const what =
          section === 'New tools' ? shortCode(summary) : prose(clip(summary, longestCell));
        const cells = [
          icons[levelOf(result)],
          shortCode(result.server),
          subjectCell(result, names),
          what + (more > 0 ? `, and ${more} more` : ''),
        ];
        const row = (): string => tableRow(withoutServer(digestHeadings, cells));
        return { section, result, isNewTool: section === 'New tools', names, row };
      }),
    ),
  ];

  const namesOf = ({ result: { server, subject }, names }: Item): string =>
    names
      .map((name) =>
        subject.kind === 'server' ? server || 'mcpward' : namesServers ? `${server}/${name}` : name,
      )
      .map(shortCode)
      .join(', ');
  const [urgent, others] = partition(
    items,
    ({ isNewTool, result }) => isNewTool || result.status === 'error',
  );
  const named = new Set(room.fit(urgent, namesOf));
  // A row says why something failed, and the names of a flood of warnings must not cost that.
  const first = room.fit(others.slice(0, rowsBeforeNames), ({ row }) => row());
  for (const item of room.fit(
    others.filter((one) => !first.includes(one)),
    namesOf,
  ))
    named.add(item);
  const later = room.sparing(roomForEvidence, () =>
    room.fit(
      items.filter((item) => named.has(item)),
      ({ row }) => row(),
      namesOf,
    ),
  );
  const inRows = new Set([...first, ...later]);

  const bySection = groupBy(items, ({ section }) => section);
  const blocks = ['', ...sections].flatMap((section) => {
    const [rows, rest] = partition(bySection.get(section) ?? [], (item) => inRows.has(item));
    const names = rest.filter((item) => named.has(item)).map(namesOf);
    const own = withoutServer(section && isFolded ? digestHeadings : headings);
    const body = [
      table(
        own,
        rows.map(({ row }) => row()),
      ),
      names.length > 0 ? `By name only: ${names.join(', ')}` : '',
    ];
    return body.some(Boolean) ? [section && `**${section}**`, ...body] : [];
  });
  const unnamed = items.filter((item) => !named.has(item) && !inRows.has(item));
  const hasNewTool = unnamed.some(({ isNewTool }) => isNewTool);
  return { blocks, cut: { rows: items.length - inRows.size, names: unnamed.length, hasNewTool } };
}

function cellsOf({ result, names }: Entry): string[] {
  const level = levelOf(result);
  const message = result.case === undefined ? result.message : `${result.case}: ${result.message}`;
  return [
    `${icons[level]}&nbsp;${levelNames[level]}`,
    [result.risk, result.undecided && 'undecided'].filter(Boolean).join(', '),
    shortCode(result.server),
    subjectCell(result, names),
    prose(clip(message, longestCell)),
    code(result.id),
  ];
}

const mostNames = 40;

function subjectCell(result: Result, names: readonly string[]): string {
  const { kind } = result.subject;
  if (kind === 'server') return '';
  const isListed =
    newToolOf(result) !== undefined || (isFinding(result) && names.length <= mostNames);
  if (names.length > 1 && !isListed) return plural(names.length, kindNames[kind]);
  return (kind === 'tool' ? '' : `${kindNames[kind]} `) + names.map(shortCode).join(', ');
}

function partition<Thing>(
  things: readonly Thing[],
  test: (thing: Thing) => boolean,
): [Thing[], Thing[]] {
  const groups = groupBy(things, test);
  return [groups.get(true) ?? [], groups.get(false) ?? []];
}
