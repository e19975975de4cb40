import { canonicalProse, hashText } from '@mcpward/canonicalize/internal';
import { asObject, pinnedLists, stableJson, stringifyJson, type JsonObject } from '@mcpward/model';

// Stored digests cover values exactly, not their canonical form. So they catch every edit, and a
// lockfile stays valid when a later release refines what counts as the same contract.

export function hashDescription(description: string): string {
  return hashText(canonicalProse(description));
}

/** The digest of a value's RFC 8785 form: compact JSON with sorted keys. No number is rounded. */
export function digestJson(value: unknown): string {
  return hashText(stableJson(value));
}

export function hasDigest(value: unknown, digest: unknown): boolean {
  // Keys are stored in order, so the far quicker native serialiser nearly always gives that form.
  return hashText(stringifyJson(value)) === digest || digestJson(value) === digest;
}

/** Covers all of a server's stored entry. Each definition counts through its own digest. */
export function digestServer(stored: JsonObject): string {
  const { digest, ...covered } = stored;
  if (covered.server !== undefined) covered.server = withoutDefinition(covered.server);
  for (const { member } of pinnedLists) {
    if (covered[member] === undefined) continue;
    const entries = asObject(covered[member]);
    // With no prototype, a label such as `__proto__` is a key like any other.
    const copies = (covered[member] = Object.create(null) as JsonObject);
    for (const label of Object.keys(entries)) copies[label] = withoutDefinition(entries[label]);
  }
  return digestJson(covered);
}

function withoutDefinition(entry: unknown): JsonObject {
  return { ...asObject(entry), definition: undefined };
}
