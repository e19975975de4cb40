import { groupBy, type Report, type Result } from '@mcpward/model';
import { isChange, isFinding, isNoteworthy, isPower, levelOf, riskiestFirst } from './results';

/** What one rule says, at one level, of any number of servers. */
export type Shared = [Result, ...Result[]];

export function isCrowded({ servers }: Report): boolean {
  return servers.length >= 3;
}

/**
 * Sets apart the minor findings and gaps of a report on many servers, if some are common to several.
 * Those are mostly the habits of an SDK. A warning that only one server has stays its own.
 */
export function shareOut(report: Report): { shared: Shared[]; own: Result[] } {
  const { results } = report;
  const minor = isCrowded(report) ? riskiestFirst(results.filter(isMinor)) : [];
  const groups = [...groupBy(minor, (result) => `${levelOf(result)} ${result.id}`).values()];
  if (!groups.some(isCommon)) return { shared: [], own: results };
  const shared = groups.filter((group) => group[0].status !== 'warn' || isCommon(group));
  const taken = new Set(shared.flat());
  return { shared, own: results.filter((result) => !taken.has(result)) };
}

function isCommon(group: Shared): boolean {
  return group.some(({ server }) => server !== group[0].server);
}

function isMinor(result: Result): boolean {
  const { status, ignored, latency, ownLocation, server } = result;
  const isPersonal = ignored ?? latency ?? ownLocation ?? result.case;
  if (isPersonal !== undefined || server === '' || isChange(result) || isPower(result))
    return false;
  if (status === 'skip') return isNoteworthy(result);
  return status !== 'fail' && status !== 'error' && isFinding(result);
}
