import { canonicalizeContract } from '@mcpward/canonicalize';
import { canonicalProse } from '@mcpward/canonicalize/internal';
import { asObject, compareText, type Snapshot } from '@mcpward/model';
import type { HashedDescription } from '@mcpward/model/internal';
import { digestJson, sha256 } from './format/digest';

export function hashDescription(description: string): string {
  return sha256(canonicalProse(description));
}

/** Equal for snapshots that pin the same thing: contracts count in canonical form, and order does not. */
export function digestSnapshot(snapshot: Snapshot): string {
  const { contract, identity, outputShapes, hashedDescriptions, unrecorded } = snapshot;
  const unordered = (items: readonly unknown[] = []): string[] =>
    items.map(digestJson).sort(compareText);
  return digestJson({
    contract: canonicalizeContract(contract),
    identity: identity && { ...identity, files: unordered(identity.files) },
    outputShapes: unordered(outputShapes),
    hashedDescriptions: unordered(hashedDescriptions),
    unrecorded: unordered(unrecorded),
  });
}

/**
 * Replaces each tool's description by its hash. Tools that share a name keep their text, since a hash
 * is found by name.
 */
export function hashDescriptions(snapshot: Snapshot): Snapshot {
  const { contract, hashedDescriptions = [] } = snapshot;
  if (!contract.tools) return snapshot;

  const uses = new Map<unknown, number>();
  for (const { name } of contract.tools.map(asObject)) uses.set(name, (uses.get(name) ?? 0) + 1);

  const hashes = new Map<string, HashedDescription>(hashedDescriptions.map((h) => [h.tool, h]));
  const tools = contract.tools.map((tool) => {
    const { name, description, ...rest } = asObject(tool);
    if (typeof name !== 'string' || typeof description !== 'string') return tool;
    if (uses.get(name) !== 1) return tool;
    hashes.set(name, { tool: name, hash: hashDescription(description), of: 'canonical' });
    return { name, ...rest };
  });
  return {
    ...snapshot,
    contract: { ...contract, tools },
    hashedDescriptions: [...hashes.values()],
  };
}
