import {
  groupBy,
  McpwardError,
  nameOf,
  type Contract,
  type PinnedList,
  type JsonObject,
} from '@mcpward/model';
import { limits, nestsTooDeep, serverMembers } from '@mcpward/model/internal';

/** The members of a contract that describe the server itself. */
export function serverDefinition(contract: Contract | JsonObject): JsonObject {
  const present = serverMembers.filter((member) => contract[member] !== undefined);
  return Object.fromEntries(present.map((member) => [member, contract[member]]));
}

/**
 * The entries of a list as sent, by name. A broken server can give several the same name, or send
 * something else in place of the list, which then counts as its one entry.
 */
export function definitionsByName(contract: Contract, list: PinnedList): Map<string, unknown[]> {
  const sent: unknown = contract[list.member] ?? [];
  return groupBy(Array.isArray(sent) ? sent : [sent], (definition) => nameOf(definition, list));
}

/** Refuses a contract that is too deep to recurse over. */
export function checkDepth(contract: Contract): void {
  if (nestsTooDeep(contract)) {
    throw new McpwardError(`The contract nests past the limit of ${limits.jsonDepth} levels.`, {
      remedy: 'Flatten the deepest schema, for example with $defs and $ref.',
    });
  }
}
