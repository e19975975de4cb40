import { groupBy, listOf, plural, type Result } from '@mcpward/model';
import type { ReportedServer } from '@mcpward/model/internal';
import { reveal } from '../text/inert';
import { indent, paragraph, span, type Line, type Span } from '../text/lines';
import { bySubject, foldEntries, listEntries, type Entry } from '../view/entries';
import { describeLocation, isFinding, isNoteworthy, kindNames } from '../view/results';
import { describeServer } from '../view/servers';
import { entryLines, hasOwnLocation, symbols, type Layout } from './entry';

const mostNames = 40;

/** One server's part of the report, block by block, so that a long one need not be held whole. */
export function* serverBlocks(
  server: ReportedServer,
  results: Result[],
  layout: Layout,
): Generator<Line[]> {
  const inner = { ...layout, width: layout.width - 2 };
  const heading = server.id === '' ? [] : [serverHeading(server)];
  const margin = server.id === '' ? 0 : 2;
  const entries = layout.verbose
    ? listEntries(results, true)
    : foldEntries(results.filter(isNoteworthy));
  const findings = entries.filter(({ result }) => isFinding(result));
  const others = entries.filter(({ result }) => !isFinding(result));
  const counted = layout.verbose ? [] : results.filter((result) => !isNoteworthy(result));
  const coverage = indent(
    [...others.flatMap((entry) => coverageLines(entry, inner)), ...tallyLines(counted, inner)],
    margin,
  );
  if (findings.length === 0) {
    yield [...heading, ...coverage];
    return;
  }
  yield heading;
  for (const group of bySubject(findings)) yield indent(subjectLines(group, inner), margin);
  yield coverage;
}

export function serverHeading(server: ReportedServer): Line {
  const about = describeServer(server);
  return [
    span('▌ ', 'code'),
    span(reveal(server.id), 'strong'),
    ...(about ? [span(`  ${about}`, 'muted')] : []),
  ];
}

function subjectLines(entries: [Entry, ...Entry[]], layout: Layout): Line[] {
  const body = (width: number): Line[] =>
    entries.flatMap((entry) => entryLines(entry, { ...layout, width }));
  const [{ result, names }] = entries;
  if (result.subject.kind === 'server' || result.subject.kind === 'extension')
    return body(layout.width);
  const location = entries.find((entry) => !hasOwnLocation(entry.result))?.result.location;
  const heading = subjectSpans(entries[0]);
  if (location && names.length === 1)
    heading.push(span(`  ${describeLocation(location)}`, 'muted'));
  const margin = { first: span(''), rest: span('  ') };
  return [...paragraph(heading, margin, layout.width), ...indent(body(layout.width - 2), 2)];
}

function subjectSpans({ result: { subject }, names }: Entry): Span[] {
  const kind = kindNames[subject.kind];
  if (names.length > 1) {
    return [
      span(plural(names.length, kind), 'strong'),
      span(`: ${reveal(listOf(names, mostNames))}`, 'muted'),
    ];
  }
  const name = span(reveal(subject.name), 'strong');
  return subject.kind === 'tool' ? [name] : [span(`${kind} `), name];
}

/** A skip or a pass needs no heading: it names its subjects itself. */
function coverageLines(entry: Entry, layout: Layout): Line[] {
  const { result, names } = entry;
  const { kind } = result.subject;
  if (kind === 'server' || kind === 'extension') return entryLines(entry, layout);
  if (names.length === 1) return entryLines(entry, layout, [...subjectSpans(entry), span(': ')]);
  const lead = [span(plural(names.length, kindNames[kind]), 'strong'), span(': ')];
  const list = paragraph(
    [span(reveal(listOf(names, 10)), 'muted')],
    { first: span('    ') },
    layout.width,
  );
  return [...entryLines(entry, layout, lead), ...list];
}

export function tallyLines(results: Result[], { width }: Layout): Line[] {
  const tally = (status: 'skip' | 'pass', outcome: string): Line[] => {
    const counted = results.filter((result) => result.status === status);
    if (counted.length === 0) return [];
    const families = [...groupBy(counted, ({ family }) => family)];
    const parts = families.map(([family, { length }]) =>
      families.length > 1 ? `${family} ${length}` : family,
    );
    const spans = [
      span(`${plural(counted.length, 'check')} ${outcome}`),
      span(`  ${reveal(parts.join(', '))}`, 'muted'),
    ];
    return paragraph(spans, { first: symbols[status] }, width);
  };
  return [...tally('skip', 'did not apply'), ...tally('pass', 'passed')];
}
