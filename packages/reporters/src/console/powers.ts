import { listOf } from '@mcpward/model';
import { clip } from '../text/clip';
import { reveal } from '../text/inert';
import { indent, paragraph, span, type Line } from '../text/lines';
import type { Power } from '../view/powers';
import { levelOf } from '../view/results';
import { symbols } from './entry';

const mostNames = 8;
const longestPart = 160;

interface Part {
  heading: string;
  /** The headline of each power that is shown, and the evidence that is shown of it. */
  items: { headline: Line[]; glimpse: Line[] }[];
  leftOut: number;
}

/** The new powers in about `room` lines. The longest part gives way, so a flood of one kind hides no other. */
export function powerLines(
  groups: readonly [string, Power[]][],
  { width, room, namesServers }: { width: number; room: number; namesServers: boolean },
): Line[] {
  if (groups.length === 0) return [];
  const parts = groups.map(([heading, powers]): Part => {
    const items = powers.slice(0, room).map((power) => ({
      headline: headlineOf(power, namesServers, width - 2),
      glimpse: glimpseOf(power, width - 6),
    }));
    return { heading, items, leftOut: powers.length - items.length };
  });
  while (parts.flatMap(linesOf).length > room) {
    const [longest] = parts
      .filter(({ items }) => items.length > 1)
      .sort((a, b) => linesOf(b).length - linesOf(a).length);
    if (!longest) break;
    shorten(longest);
  }
  return parts.flatMap(linesOf);
}

/** Evidence goes before names do, but for that of the gravest. */
function shorten(part: Part): void {
  const last = part.items.slice(1).findLast(({ glimpse }) => glimpse.length > 0);
  if (last) last.glimpse.pop();
  else {
    part.items.pop();
    part.leftOut += 1;
  }
}

function linesOf({ heading, items, leftOut }: Part): Line[] {
  const body = items.flatMap(({ headline, glimpse }) => [...headline, ...indent(glimpse, 4)]);
  if (leftOut > 0) body.push([span(`… and ${leftOut} more, below`, 'caution')]);
  return [
    [span('New powers: ', 'muted'), span(heading.toLowerCase(), 'strong')],
    ...indent(body, 2),
  ];
}

function headlineOf(
  { results: [first], what, names }: Power,
  namesServers: boolean,
  width: number,
): Line[] {
  const subjects = listOf(
    names.map((name) => clip(name, longestPart)),
    mostNames,
  );
  const spans = [
    span(namesServers && first.server ? `${reveal(first.server)}  ` : '', 'code'),
    span(subjects && `${reveal(subjects)}: `, 'strong'),
    span(reveal(clip(what, 2 * longestPart))),
  ];
  const symbol = first.status === 'pass' ? span('+ ', 'caution') : symbols[levelOf(first)];
  return paragraph(spans, { first: symbol, rest: span('    ') }, width);
}

function glimpseOf({ glimpse }: Power, width: number): Line[] {
  return glimpse.flatMap(({ label, text }) => {
    const spans = [
      span(`${reveal(clip(label, longestPart))}: `, 'muted'),
      span(reveal(clip(text.trim(), 2 * longestPart))),
    ];
    return paragraph(spans, { first: span(''), rest: span('  ') }, width);
  });
}
