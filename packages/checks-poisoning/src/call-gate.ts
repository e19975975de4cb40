import type { Contract } from '@mcpward/model';
import { readOnlyGate, runRule } from '@mcpward/model/internal';
import { annotationMismatch } from './rules/security/annotation-mismatch';

/**
 * Says why a tool that the user did not list must not be called. A live hint is not enough: a server
 * could claim one just to be called. No config setting loosens this.
 */
export async function callGate(
  live: Contract,
  pinned: Contract | undefined,
): Promise<(tool: string) => string | undefined> {
  const outcomes = await runRule(annotationMismatch, { contract: live });
  const suspects = new Set(
    outcomes.filter(({ kind }) => kind === 'fault').map(({ subject }) => subject.name),
  );
  const isUnscanned = outcomes.some(({ kind }) => kind === 'error');
  const whyNotLive = readOnlyGate(live);
  const whyNotPinned = pinned && readOnlyGate(pinned);
  return (tool) => {
    const reason = whyNotLive(tool);
    if (reason !== undefined) return reason;
    const pinnedReason = whyNotPinned?.(tool);
    if (pinnedReason !== undefined) return `in the lockfile, ${pinnedReason}`;
    return isUnscanned || suspects.has(tool) ? 'its read-only hint is in doubt' : undefined;
  };
}
