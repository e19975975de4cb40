import { listOf, plural, type Report } from '@mcpward/model';
import { isLong } from '../view/by-rule';
import { isReview } from '../view/overview';
import { verdictOf } from '../view/verdict';
import { code, prose } from './escape';
import { evidenceBlocks } from './evidence';
import { findingBlocks } from './findings';
import { byRuleList, overviewTable, powerBlocks } from './overview';
import { icons, shortCode } from './parts';
import { Room } from './room';

export interface MarkdownOptions {
  /** The file or address of a report that is not cut. It is named if this one has to be. */
  wholeReport?: string;
}

/** A comment holds 65,536 characters. This many bytes leave room for headings and notices. */
const roomInComment = 62_000;
const roomForSteps = 3000;

/** Markdown for a pull request or a job summary. It always fits a comment, and cuts evidence before names. */
export function formatMarkdown(report: Report, { wholeReport }: MarkdownOptions = {}): string {
  const { level, title, counts } = verdictOf(report);
  const steps = new Room(roomForSteps).fit(report.nextSteps, stepParagraph);
  const opening = (offersIds: boolean): string[] =>
    isReview(report)
      ? [overviewTable(report, offersIds), ...powerBlocks(report)]
      : [isLong(report) ? byRuleList(report) : ''];

  const room = new Room(roomInComment);
  for (const block of [...opening(true), ...steps.map(stepParagraph)]) room.take(block);
  const findings = findingBlocks(report, room);
  const evidence = evidenceBlocks(report, room);
  // Nobody should be offered an id that accepts a tool which this page does not name.
  const offersIds = !findings.cut.hasNewTool;
  const ids = [report, ...report.servers].flatMap(({ reviewId }) => reviewId ?? []);
  const cuts = [
    evidence.cut > 0 && plural(evidence.cut, 'piece of evidence', 'pieces of evidence'),
    findings.cut.rows > 0 && plural(findings.cut.rows, 'row'),
    findings.cut.names > 0 && plural(findings.cut.names, 'name'),
  ].filter((cut) => cut !== false);

  const blocks = [
    `## ${icons[level]} mcpward ${prose(report.command)}: ${title}`,
    `${counts}.`,
    level === 'error' && '> **Not everything could be checked, so this is not a pass.**',
    cuts.length > 0 && `> **${listOf(cuts)} did not fit.** ${whereTheRestIs(wholeReport)}`,
    ...opening(offersIds),
    ...findings.blocks,
    isReview(report) && evidence.blocks.length > 0 && '**Evidence**',
    ...evidence.blocks,
    ...steps.filter((step) => offersIds || !ids.some((id) => step.includes(id))).map(stepParagraph),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function whereTheRestIs(wholeReport: string | undefined): string {
  return wholeReport === undefined
    ? `For the whole report, run this again with ${code('--reporter html=report.html')}.`
    : `The whole report is in ${shortCode(wholeReport)}.`;
}

function stepParagraph(step: string): string {
  const parts = step.split(/`([^`]+)`([.,;:]?)/);
  const formats = [prose, code, String];
  return `→ ${parts.map((part, index) => formats[index % 3]?.(part)).join('')}`;
}
