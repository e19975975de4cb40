import { groupBy, listOf, type Result } from '@mcpward/model';
import { clip } from '../text/clip';
import { reveal } from '../text/inert';
import { indent, paragraph, span, type Line } from '../text/lines';
import { digestsOf, type Digest } from '../view/digest';
import { levelOf, nameOf } from '../view/results';
import { symbols } from './entry';

const widest = 160;
const shortestSummary = 40;
const mostTools = 100;
const mostOthers = 3;

/** A line for each tool, in a block for each section. */
export function digestBlocks(
  results: readonly Result[],
  width: number,
  namesServers: boolean,
): Line[][] {
  return digestsOf(results).map(([section, digests]) => {
    const byServer = [...groupBy(digests, ({ results: [{ server }] }) => server)];
    const body = byServer.flatMap(([server, own]) => {
      if (!namesServers) return own.flatMap((digest) => digestLines(digest, width - 2));
      const lines = own.flatMap((digest) => digestLines(digest, width - 4));
      return [[span(reveal(server), 'code')], ...indent(lines, 2)];
    });
    return [[span(section, 'strong')], ...indent(body, 2)];
  });
}

function digestLines({ results: [worst], names, summary, more }: Digest, width: number): Line[] {
  const { kind } = worst.subject;
  const subjects = names.map((name) => (kind === 'server' ? 'the server' : nameOf({ kind, name })));
  const name =
    reveal(listOf(subjects, kind === 'tool' ? mostTools : mostOthers)) +
    (summary.startsWith('(') ? '' : ': ');
  const rest = more > 0 ? ` +${more} more` : '';
  const room = Math.min(width, widest) - 2 - rest.length - (names.length > 1 ? 0 : name.length);
  const spans = [
    span(name, 'strong'),
    span(reveal(clip(summary, Math.max(room, shortestSummary)))),
    span(rest, 'muted'),
  ];
  return paragraph(spans, { first: symbols[levelOf(worst)], rest: span('    ') }, width);
}
