import { groupBy, plural, type Extent, type Report } from '@mcpward/model';
import type { ReportedServer } from '@mcpward/model/internal';
import { clip } from '../text/clip';
import { isFinding, levelOf, levels, type Level } from './results';
import { countsOf } from './verdict';

/** One server or extension at a glance. Its strings are still raw. */
export interface Row {
  level: Level;
  name: string;
  /** Under each of the `columns`. */
  cells: string[];
  reviewId?: string;
}

export const columns = ['Version', 'Offers', 'Text for the model', 'Findings'];

/** Past this many rows, those with no finding share one. */
const mostRows = 12;
const longestVersion = 16;

/** Whether the report is of changes that somebody has to review. */
export function isReview({ servers }: Report): boolean {
  return servers.some(({ before, after }) => before ?? after);
}

/** A row for each server and extension, worst first. */
export function overviewOf({ servers, results }: Report): Row[] {
  const byServer = groupBy(results, ({ server }) => server);
  const rows = servers
    .map((server): Row => {
      const own = byServer.get(server.id) ?? [];
      const present = new Set(own.map(levelOf));
      const level = levels.find((one) => one !== 'skip' && present.has(one)) ?? 'skip';
      const counts =
        countsOf(own.filter(isFinding)) || (level === 'skip' ? 'skipped' : 'no findings');
      const cells = [
        versionsOf(server),
        sizeOf(server, level !== 'pass'),
        growthOf(server),
        counts,
      ];
      return { level, name: server.id, cells, reviewId: server.reviewId };
    })
    .sort((a, b) => levels.indexOf(a.level) - levels.indexOf(b.level));
  const quiet = new Set(rows.filter(({ level, reviewId }) => level === 'pass' && !reviewId));
  if (rows.length <= mostRows || quiet.size < 2) return rows;
  const rest: Row = {
    level: 'pass',
    name: `${quiet.size} others`,
    cells: ['', '', '', 'no findings'],
  };
  return [...rows.filter((row) => !quiet.has(row)), rest];
}

function versionsOf({ before, after, version = '' }: ReportedServer): string {
  const short = (text = ''): string => clip(text, longestVersion);
  if (!before) return after ? `new ${short(after.version)}`.trimEnd() : short(version);
  if (!after) return `${short(before.version)} removed`.trimStart();
  if (before.version === after.version) return short(after.version);
  return `${short(before.version) || 'none'} → ${short(after.version) || 'none'}`;
}

function sizeOf({ before, after, kind }: ReportedServer, hasChanged: boolean): string {
  if (!before && !after) return '';
  const [noun, member] =
    kind === 'extension' ? (['file', 'files'] as const) : (['tool', 'tools'] as const);
  if (after && after[member] === undefined) return 'not compared';
  const [was = 0, is = 0] = [before?.[member], after?.[member]];
  return `${was === is && !hasChanged ? '' : `${was.toLocaleString('en-US')} → `}${plural(is, noun)}`;
}

function growthOf({ before, after }: ReportedServer): string {
  if ((after ?? before)?.characters === undefined) return '';
  const [was, is] = [lengthOf(before), lengthOf(after)];
  if (was === is) return `${rounded(is)} chars`;
  const percent = Math.round((100 * Math.abs(is - was)) / was);
  const share = was === 0 || is === 0 ? '' : ` (${is > was ? '+' : '-'}${percent || '<1'}%)`;
  return `${rounded(was)} → ${rounded(is)} chars${share}`;
}

function lengthOf(extent?: Extent): number {
  return extent?.characters ?? 0;
}

function rounded(count: number): string {
  return count < 1000 ? String(count) : `${(count / 1000).toFixed(count < 10_000 ? 1 : 0)}k`;
}
