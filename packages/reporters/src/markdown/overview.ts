import type { Report } from '@mcpward/model';
import { clip } from '../text/clip';
import { talliesOf, type Tally } from '../view/by-rule';
import { columns, overviewOf, type Row } from '../view/overview';
import { powersOf, type Power } from '../view/powers';
import { levelOf } from '../view/results';
import { code, prose } from './escape';
import { icons, longestCell, shortCode, table, tableRow } from './parts';
import { Room } from './room';

// In bytes.
const roomForRows = 8000;
const roomForPowers = 3000;
const roomForTallies = 3000;
const mostNames = 12;

export function overviewTable(report: Report, offersIds: boolean): string {
  const rows = overviewOf(report);
  const hasIds = offersIds && rows.some(({ reviewId }) => reviewId);
  const format = ({ level, name, cells: [version = '', ...ours], reviewId = '' }: Row): string =>
    tableRow([
      `${icons[level]}&nbsp;${shortCode(name)}`,
      code(version),
      ...ours.map((cell) => cell.replace('<', '&lt;')),
      ...(hasIds ? [code(reviewId)] : []),
    ]);
  const kept = new Room(roomForRows).fit(rows, format).map(format);
  const rest = rows.length > kept.length ? `\n\n… and ${rows.length - kept.length} more.` : '';
  return table(['Name', ...columns, ...(hasIds ? ['Review id'] : [])], kept) + rest;
}

/** Each kind of power has room of its own, so a flood of one hides no other. */
export function powerBlocks(report: Report): string[] {
  const format = (power: Power): string => powerItem(power, report.servers.length > 1);
  return powersOf(report).flatMap(([heading, powers]) => {
    const items = new Room(roomForPowers).fit(powers, format).map(format);
    if (items.length < powers.length)
      items.push(`- … and ${powers.length - items.length} more, below`);
    return [`**New powers: ${heading.toLowerCase()}**`, items.join('\n')];
  });
}

function powerItem(
  { results: [first], what, names, glimpse }: Power,
  namesServers: boolean,
): string {
  const subjects = names.slice(0, mostNames).map(shortCode).join(', ');
  const rest = names.length > mostNames ? ` and ${names.length - mostNames} more` : '';
  const headline = [
    first.status === 'pass' ? '🆕' : icons[levelOf(first)],
    namesServers && first.server && `${shortCode(first.server)} ›`,
    subjects && `${subjects}${rest}:`,
    prose(clip(what, longestCell)),
  ];
  const evidence = glimpse.map(
    ({ label, text }) =>
      `\n  - ${prose(clip(label, longestCell).trim())}: ${shortCode(text.trim())}`,
  );
  return `- ${headline.filter(Boolean).join(' ')}${evidence.join('')}`;
}

export function byRuleList(report: Report): string {
  return new Room(roomForTallies).fit(talliesOf(report), tallyItem).map(tallyItem).join('\n');
}

function tallyItem({ level, id, count, subjects }: Tally): string {
  const rest = subjects.length > 3 ? ` and ${subjects.length - 3} more` : '';
  return `- ${icons[level]} **${count}** ${code(id)}: ${subjects.slice(0, 3).map(shortCode).join(', ')}${rest}`;
}
