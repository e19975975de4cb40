import type { Finding } from '@mcpward/model';
import { createFinding, matchesGlob } from '@mcpward/model/internal';
import type { Evidence } from '../dependency';
import { driftRules, expiredIgnoreRule, unusedIgnoreRule } from '../own-rules';
import type { IgnoreEntry, Locate } from '../settings';
import { covers, hasExpired } from './ignore';

/** How much was checked. An entry for a rule or a server beyond that may be needed by another check. */
export interface Coverage {
  /** Whether every rule that there is ran, and all that it found is in the evidence. */
  everyRule?: boolean;
  /** The dependencies that were checked, if others were left out. */
  only?: readonly string[];
}

/** Warnings for the `ignore` entries that have expired, or that excuse nothing. */
export function staleIgnores(
  entries: readonly IgnoreEntry[],
  evidence: Evidence,
  { today, coverage, locate }: { today: string; coverage?: Coverage; locate?: Locate },
): Finding[] {
  return entries.flatMap((entry, index) => {
    const location = locate?.(['ignore', index]);
    if (hasExpired(entry, today)) {
      const message = `The ignore entry for ${entry.id} expired on ${entry.until ?? ''}, and no longer applies.`;
      const remedy = 'Fix the finding and remove the entry, or move the date.';
      return [createFinding('fault', expiredIgnoreRule, '', { message, remedy, location })];
    }
    const isUsed = evidence.findings.some(
      (finding) => finding.kind === 'fault' && covers(entry, finding),
    );
    if (isUsed || !coverage || !hadItsChance(entry, evidence, coverage)) return [];
    const message = `The ignore entry for ${entry.id} matches nothing.`;
    const remedy = 'Remove it, or check its id, server and subject.';
    return [createFinding('fault', unusedIgnoreRule, '', { message, remedy, location })];
  });
}

function hadItsChance(
  { id, server = '*' }: IgnoreEntry,
  { findings, news = [] }: Evidence,
  { everyRule, only }: Coverage,
): boolean {
  if (only && !only.includes(server)) return false;
  const onItsServers = findings.filter((finding) => matchesGlob(server, finding.server));
  if (onItsServers.some(({ kind }) => kind === 'error')) return false;
  if (everyRule) return true;
  // Beside a pin, only changes are shown in full: an entry may be for a fault that the pin has too.
  return news.some(({ name }) => matchesGlob(server, name))
    ? !id.startsWith('*') && driftRules.some((rule) => matchesGlob(id, rule.id))
    : onItsServers.some((finding) => finding.id === id);
}
