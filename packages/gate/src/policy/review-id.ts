import { createHash } from 'node:crypto';
import { stableJson, type Finding } from '@mcpward/model';
import type { News } from '../dependency';

/** Names what is new in one dependency, so that accepting it can accept nothing else. */
export function reviewIdOf({ name, findings, fingerprint }: News): string | undefined {
  // Concrete resources come and go, so they count only through what rules found in them.
  const shown = findings.filter(({ change }) => change?.class !== 'resources_changed');
  return shown.length > 0 ? idOf([name, fingerprint(), shown.map(findingId).sort()]) : undefined;
}

/** The id that accepts all of these. */
export function combinedId(ids: readonly string[]): string | undefined {
  return ids.length > 1 ? idOf(ids.toSorted()) : ids[0];
}

function findingId({ id, subject, pointer, message, actual, evidence }: Finding): string {
  const isBeyondFingerprint = subject.kind === 'resource' || id.endsWith('output_shape_change');
  return idOf([id, subject, pointer, message, isBeyondFingerprint && [actual, evidence]]);
}

/** 128 bits, so that a server cannot prepare two contracts with one id. */
function idOf(value: unknown): string {
  return createHash('sha256').update(stableJson(value)).digest('hex').slice(0, 32);
}
