import { clip } from '../text/clip';
import { reveal } from '../text/inert';
import { indent, paragraph, span, type Line } from '../text/lines';
import { columns, type Row } from '../view/overview';
import { symbols } from './entry';

const longestName = 32;

/** A table, or where that is too wide, a paragraph for each row. */
export function overviewLines(rows: readonly Row[], width: number): Line[] {
  const table = [
    ['', ...columns],
    ...rows.map(({ name, cells }) => [clip(name, longestName), ...cells].map(reveal)),
  ];
  const widths = [0, ...columns].map((_, column) =>
    table.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0),
  );
  const fits = widths.reduce((sum, own) => sum + own + 2, 0) <= width;
  const [heading = [], ...body] = table.map((cells) =>
    cells.map((cell, column) => (fits ? cell.padEnd(widths[column] ?? 0) : cell)),
  );
  const lines = rows.flatMap(({ level }, index) => {
    const [name = '', ...cells] = body[index] ?? [];
    const rest = fits ? cells.join('  ') : cells.filter(Boolean).join(', ');
    const spans = [span(name, 'strong'), span(`  ${rest}`)];
    return paragraph(spans, { first: symbols[level], rest: span('    ') }, width);
  });
  return fits ? [[span(`  ${heading.join('  ')}`, 'muted')], ...lines] : lines;
}

/** With only one id, the closing step has it. */
export function reviewIdLines(rows: readonly Row[]): Line[] {
  const ids = rows.flatMap(({ name, reviewId }) =>
    reviewId ? [[span(reveal(reviewId), 'code'), span(`  ${reveal(name)}`)]] : [],
  );
  if (ids.length < 2) return [];
  const heading = [span('Review ids', 'strong'), span('  each accepts one alone', 'muted')];
  return [heading, ...indent(ids, 2)];
}
