import { listOf } from '@mcpward/model';
import { reveal } from '../text/inert';
import { indent, span, textOf, type Line } from '../text/lines';
import type { Tally } from '../view/by-rule';
import { symbols } from './entry';

const widest = 120;

/** One line for each rule: how often it fired, and on as many subjects as there is room to name. */
export function byRuleLines(tallies: readonly Tally[], width: number): Line[] {
  const digits = Math.max(...tallies.map(({ count }) => String(count).length));
  const longestId = Math.max(...tallies.map(({ id }) => reveal(id).length));
  const rows = tallies.map(({ level, id, count, subjects }) => {
    const label = `${String(count).padStart(digits)} ${reveal(id).padEnd(longestId)}  `;
    const start = [symbols[level], span(label)];
    const room = Math.min(width, widest) - 2 - textOf(start).length;
    const lists = [4, 3, 2, 1].map((most) => reveal(listOf(subjects, most)));
    return [...start, span(lists.find(({ length }) => length <= room) ?? '', 'muted')];
  });
  return [[span('By rule', 'strong')], ...indent(rows, 2)];
}
