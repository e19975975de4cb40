import type { Contract, Result, Snapshot } from '@mcpward/model';
import { cloneJson, withDigitsOf } from '@mcpward/model/internal';
import { walkSchema } from '@mcpward/schema/internal/walk';

/**
 * Adds each live description that matches its pinned hash, and the digits of each live number that
 * rounds to its pin, and keeps those that matched earlier. Other parts that were never recorded were
 * never reviewed, so they are not filled in.
 */
export async function withWhatMatchesPins(
  reviewed: Contract,
  { hashedDescriptions, unrecorded }: Snapshot,
  live: Contract,
): Promise<Contract> {
  const contract = unrecorded?.includes('exactNumbers') ? withDigitsOf(reviewed, live) : reviewed;
  if (!hashedDescriptions?.length) return contract;
  const { comparableContract } = await import('@mcpward/classifier/internal');
  return comparableContract({ contract, hashedDescriptions }, { contract: live });
}

/**
 * Clients check each result against the output schema that they were served. A field that the server
 * has added is no failing change, so the pinned schema must not forbid it.
 */
export function withRoomForNewFields(reviewed: Contract, results: readonly Result[]): Contract {
  const changed = new Set(results.filter(changesOutput).map(({ subject }) => subject.name));
  if (changed.size === 0) return reviewed;
  const served = cloneJson(reviewed);
  for (const { outputSchema } of served.tools?.filter(({ name }) => changed.has(name)) ?? []) {
    walkSchema(outputSchema, (node) => {
      if (node.additionalProperties === false) delete node.additionalProperties;
      if (node.unevaluatedProperties === false) delete node.unevaluatedProperties;
    });
  }
  return served;
}

function changesOutput({ id, pointer }: Result): boolean {
  return id.endsWith('breaking_schema_change') && pointer.startsWith('/outputSchema');
}
