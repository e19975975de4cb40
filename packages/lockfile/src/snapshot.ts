import { canonicalizeContract } from '@mcpward/canonicalize';
import { asObject, compareText, type Snapshot } from '@mcpward/model';
import type { HashedDescription } from '@mcpward/model/internal';
import { digestJson, hashDescription } from './format/digest';
import { server } from './format/server';

/** Equal for snapshots that pin the same thing: contracts count in canonical form, and order does not. */
export function digestSnapshot(snapshot: Snapshot): string {
  const { contract, hashedDescriptions = [], maskedValues = [], ...rest } = snapshot;
  // What a variable holds differs by machine. That it was masked does not.
  const masked = [...maskedValues].filter(([, { inClear }]) => !inClear);
  return digestJson([
    canonicalizeContract(contract),
    hashedDescriptions.map(digestJson).sort(compareText),
    Object.fromEntries(masked.map(([name, { literal = 0 }]) => [name, literal])),
    server.write({ ...rest, contract: {} }),
  ]);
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
