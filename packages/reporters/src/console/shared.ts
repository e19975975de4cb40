import { groupBy, listOf, plural, type Report, type Result } from '@mcpward/model';
import { clip } from '../text/clip';
import { reveal } from '../text/inert';
import { indent, paragraph, span, textOf, type Line } from '../text/lines';
import { isFinding, isNoteworthy, kindNames, levelOf } from '../view/results';
import { resultsByServer } from '../view/servers';
import type { Shared } from '../view/shared';
import { symbols, type Layout } from './entry';
import { serverBlocks, serverHeading, tallyLines } from './server';

const mostNamed = 3;
const shortestMessage = 40;

/** What is each server's own, a line for each that has nothing, and then a line for each shared finding. */
export function* sharedBlocks(
  report: Report,
  { own, shared }: { own: Result[]; shared: Shared[] },
  layout: Layout,
): Generator<Line[]> {
  const shown = own.filter(isNoteworthy);
  const eventful = new Set(shown.filter((result) => !isQuiet(result)).map(({ server }) => server));
  const results = shown.filter(({ server }) => eventful.has(server));
  for (const [server, some] of resultsByServer({ ...report, results }))
    yield [...serverBlocks(server, some, layout)].flat();

  const byServer = groupBy(shown, ({ server }) => server);
  yield report.servers
    .filter(({ id }) => !eventful.has(id))
    .map((server) => [
      ...serverHeading(server),
      ...(byServer.get(server.id) ?? []).map(({ message }) => span(`  ${reveal(message)}`)),
    ]);

  const inner = { ...layout, width: layout.width - 2 };
  const body = [
    ...shared.flatMap((group) => sharedLines(group, inner.width)),
    ...tallyLines(
      own.filter((result) => !isNoteworthy(result)),
      inner,
    ),
  ];
  if (body.length === 0) return;
  const heading = [span('Across servers', 'strong'), span('  --verbose shows each', 'muted')];
  yield [[span('▌ ', 'code'), ...heading], ...indent(body, 2)];
}

function isQuiet(result: Result): boolean {
  return result.status === 'pass' && !isFinding(result) && result.latency === undefined;
}

function sharedLines(group: Shared, width: number): Line[] {
  const [first] = group;
  const [commonest = group, ...variants] = [
    ...groupBy(group, ({ message }) => message).values(),
  ].sort((a, b) => b.length - a.length);
  const servers = [...new Set(group.map(({ server }) => server))];
  const where = servers.length > mostNamed ? plural(servers.length, 'server') : listOf(servers);
  const { kind } = first.subject;
  const subjects = kind === 'server' ? '' : `${plural(group.length, kindNames[kind])} of `;
  const rest = [
    span(variants.length > 0 ? ` (+${variants.length} more)` : '', 'muted'),
    span(`  ${reveal(subjects + where)}`, 'strong'),
    span(`  [${reveal(first.id)}]`, 'muted'),
  ];
  const room = Math.max(width - 2 - textOf(rest).length, shortestMessage);
  const message = span(reveal(clip(commonest[0].message, room)));
  return paragraph([message, ...rest], { first: symbols[levelOf(first)] }, width);
}
