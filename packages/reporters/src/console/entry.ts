import { plural, type Result } from '@mcpward/model';
import { reveal } from '../text/inert';
import { indent, paragraph, span, textOf, type Line, type Span, type Style } from '../text/lines';
import { detailLines } from '../view/detail-lines';
import type { Detail } from '../view/details';
import { exampleOf, type Entry } from '../view/entries';
import { describeLocation, levelOf, type Level } from '../view/results';

export interface Layout {
  width: number;
  verbose: boolean;
}

export const symbols: Record<Level, Span> = {
  error: span('‼ ', 'alarm'),
  fail: span('✗ ', 'bad'),
  warn: span('! ', 'caution'),
  note: span('• ', 'notice'),
  skip: span('○ ', 'muted'),
  pass: span('✓ ', 'good'),
};

const mostExcerpts = 10;

const riskStyles: Record<string, Style> = { high: 'bad', medium: 'caution' };

/** An entry's message and rule, then its evidence. `lead` goes before the message. */
export function entryLines(entry: Entry, { width, verbose }: Layout, lead: Span[] = []): Line[] {
  const { result } = entry;
  const level = levelOf(result);
  const message = [
    ...(level === 'error' ? [span('COULD NOT CHECK', 'alarmBanner'), span(' ')] : []),
    ...lead,
    ...(result.case === undefined ? [] : [span(`${reveal(result.case)}: `, 'strong')]),
    span(reveal(result.message)),
  ];
  const headline = paragraph(message, { first: symbols[level] }, width);
  if (level === 'pass' && !verbose) return headline;
  const example = exampleOf(entry);
  const evidence = [
    ...(example === undefined ? [] : [[span(`in ${reveal(example)}, for example:`, 'muted')]]),
    ...detailLines(verbose ? entry.details : abridged(entry.details), {
      width: width - 4,
      verbose,
    }),
    ...sourceLines(result),
  ];
  return [...withTag(headline, tagOf(result), width), ...indent(evidence, 4)];
}

function abridged(details: readonly Detail[]): Detail[] {
  const excerpts = details.filter((detail) => 'isExcerpt' in detail);
  const [next, ...rest] = excerpts.slice(mostExcerpts);
  const text = `${plural(rest.length + 1, 'line')}. \`--verbose\` shows them.`;
  return details
    .filter((detail) => !rest.includes(detail))
    .map((detail) => (detail === next ? { kind: 'text', label: 'more', text } : detail));
}

function tagOf({ id, risk, undecided, owasp }: Result): Span[] {
  const notes = [
    risk && risk !== 'low' && span(`${risk} risk`, riskStyles[risk]),
    undecided && span('undecided', 'caution'),
    owasp && !risk && span(reveal(owasp), 'muted'),
  ].flatMap((note) => (note ? [span(', ', 'muted'), note] : []));
  return [span(`[${reveal(id)}`, 'muted'), ...notes, span(']', 'muted')];
}

/** Puts the tag at the end of the last line, or under it if there is no room. */
function withTag(lines: Line[], tag: Span[], width: number): Line[] {
  const last = lines.at(-1) ?? [];
  if (textOf([...last, ...tag]).length + 2 > width) return [...lines, [span('  '), ...tag]];
  return [...lines.slice(0, -1), [...last, span('  '), ...tag]];
}

/** The place to edit, for a result about the user's own files. The others share their heading's. */
function sourceLines(result: Result): Line[] {
  return result.location && hasOwnLocation(result) && result.status !== 'pass'
    ? [[span(describeLocation(result.location), 'muted')]]
    : [];
}

export function hasOwnLocation({ ownLocation, case: name, status, server }: Result): boolean {
  return ownLocation === true || name !== undefined || status === 'error' || server === '';
}
