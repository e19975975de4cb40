import { plural, type Report, type Result } from '@mcpward/model';
import { clip } from '../text/clip';
import { isLong } from '../view/by-rule';
import { digestsOf, sectionOf, type Digest, type Section } from '../view/digest';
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
import { icons, longestCell, shortCode } from './parts';

/** What one row of a table is about. Where there is no room for the row, its names stand for it. */
export interface Item {
  /** Only the changes of a review have one. */
  section?: Section;
  /** The riskiest of its results. */
  result: Result;
  isNewTool: boolean;
  names: string[];
  /** By heading. The same for all the items of a section. */
  cells: () => Record<string, string>;
}

const mostNames = 40;

/** An item for each entry, or in a long review, for each tool that changed. */
export function itemsOf(report: Report): Item[] {
  const results = report.results.filter(isNoteworthy);
  const hasSections = isReview(report);
  if (!hasSections || !isLong(report))
    return foldEntries(results).map((entry) => entryItem(entry, hasSections));
  const isFolded = (result: Result): boolean => isChange(result) && isFinding(result);
  // The overview has said which servers are unchanged.
  const others = results.filter((result) => !isFolded(result) && levelOf(result) !== 'pass');
  return [
    ...foldEntries(others).map((entry) => entryItem(entry, false)),
    ...digestsOf(results.filter(isFolded)).flatMap(([section, digests]) =>
      digests.map((digest) => digestItem(digest, section)),
    ),
  ];
}

function entryItem({ result, names }: Entry, hasSections: boolean): Item {
  const level = levelOf(result);
  const message = result.case === undefined ? result.message : `${result.case}: ${result.message}`;
  return {
    section: hasSections && isChange(result) ? sectionOf(result) : undefined,
    result,
    isNewTool: newToolOf(result) !== undefined,
    names,
    cells: () => ({
      Status: `${icons[level]}&nbsp;${levelNames[level]}`,
      Risk: [result.risk, result.undecided && 'undecided'].filter(Boolean).join(', '),
      Server: shortCode(result.server),
      Subject: subjectCell(result, names),
      What: prose(clip(message, longestCell)),
      Rule: code(result.id),
    }),
  };
}

function digestItem({ results: [result], names, summary, more }: Digest, section: Section): Item {
  const isNewTool = section === 'New tools';
  const rest = more > 0 ? `, and ${more} more` : '';
  return {
    section,
    result,
    isNewTool,
    names,
    cells: () => ({
      Status: icons[levelOf(result)],
      Server: shortCode(result.server),
      Subject: subjectCell(result, names),
      What: (isNewTool ? shortCode(summary) : prose(clip(summary, longestCell))) + rest,
    }),
  };
}

function subjectCell(result: Result, names: readonly string[]): string {
  const { kind } = result.subject;
  if (kind === 'server') return '';
  const isListed =
    newToolOf(result) !== undefined || (isFinding(result) && names.length <= mostNames);
  if (names.length > 1 && !isListed) return plural(names.length, kindNames[kind]);
  return (kind === 'tool' ? '' : `${kindNames[kind]} `) + names.map(shortCode).join(', ');
}
