import { createHash } from 'node:crypto';
import { stableJson, type Finding } from '@mcpward/model';
import type { News } from '../dependency';

const mostCombined = 12;

/** Names what is new in one dependency, so that accepting it can accept nothing else. */
export function reviewIdOf({ name, findings, fingerprint }: News): string | undefined {
  // Concrete resources come and go, so they count only through what rules found in them.
  // A flow follows from the changes, and the id must outlast the `deny` that answers it.
  const shown = findings.filter(
    ({ change, flow }) => change?.class !== 'resources_changed' && !flow,
  );
  return shown.length > 0 ? idOf([name, fingerprint(), shown.map(findingId).sort()]) : undefined;
}

/** The id that accepts all of these. */
export function combinedId(ids: readonly string[]): string | undefined {
  return ids.length > 1 ? idOf(ids.toSorted()) : ids[0];
}

/**
 * The reviews that an id accepts: one, all, or those that a `diff` of some of the servers showed.
 * Each further review doubles the sets to try, so among very many only the first two are known.
 */
export function reviewsNamedBy<Review extends { id: string }>(
  id: string,
  reviews: readonly Review[],
): readonly Review[] {
  const isNamed = (set: readonly Review[]): boolean =>
    combinedId(set.map((review) => review.id)) === id;
  const plain = [reviews, ...reviews.map((review) => [review])].find(isNamed);
  if (plain || reviews.length > mostCombined) return plain ?? [];
  const sets = reviews.reduce<Review[][]>(
    (all, review) => all.flatMap((set) => [set, [...set, review]]),
    [[]],
  );
  return sets.find(isNamed) ?? [];
}

function findingId({ id, subject, pointer, message, actual, evidence }: Finding): string {
  const isBeyondFingerprint = subject.kind === 'resource' || id.endsWith('output_shape_change');
  // The fingerprint has the identity whole, while its message names a file only on some machines.
  const words = pointer.startsWith('/identity/') ? '' : message;
  return idOf([id, subject, pointer, words, isBeyondFingerprint && [actual, evidence]]);
}

/** 128 bits, so that a server cannot prepare two contracts with one id. */
function idOf(value: unknown): string {
  return createHash('sha256').update(stableJson(value)).digest('hex').slice(0, 32);
}
