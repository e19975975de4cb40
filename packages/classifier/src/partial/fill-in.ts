import {
  asObject,
  contractLists,
  isObject,
  nameOf,
  type Contract,
  type JsonObject,
  type Snapshot,
  type Tool,
} from '@mcpward/model';
import { withDigitsOf, type SnapshotPart } from '@mcpward/model/internal';
import { hashesByTool, matchesHash, toolsByName } from './hashed-descriptions';

const [toolList] = contractLists;
const alwaysRecorded = ['name', 'description', 'inputSchema', 'outputSchema', 'annotations'];

/**
 * A snapshot's contract, with what it never recorded taken from another, so that those parts show no
 * drift. A description held as a hash is taken if the hash matches, and a number's digits if they
 * round to the number that it has.
 */
export function fillIn(snapshot: Snapshot, other: Contract): Contract {
  const { contract: stored, unrecorded = [], hashedDescriptions = [] } = snapshot;
  if (unrecorded.length === 0 && hashedDescriptions.length === 0) return stored;
  const missing = new Set<string>(unrecorded);
  if (missing.has('skills')) missing.add('skillFiles');
  if (missing.has('extensionListing')) missing.add('fallbackTools');
  const contract = missing.has('exactNumbers') ? withDigitsOf(stored, other) : stored;
  const hashes = hashesByTool(snapshot);
  const counterparts = toolsByName(other);
  const isMissing = (part = ''): boolean => missing.has(part);

  const fillTool = (tool: Tool): Tool => {
    const name = nameOf(tool, toolList);
    const counterpart = counterparts.get(name);
    if (!counterpart || !isObject(tool)) return tool;
    const hasSameText = matchesHash(counterpart.description, hashes.get(name));
    const isBorrowed = (field: string): boolean =>
      field === 'description' ? hasSameText : isMissing(partOfTool(field));
    return { name: tool.name, ...borrow(tool, counterpart, isBorrowed) };
  };
  return {
    ...borrow({ ...contract }, asObject(other), isMissing),
    ...(contract.tools && { tools: contract.tools.map(fillTool) }),
  };
}

function partOfTool(field: string): SnapshotPart | undefined {
  if (field === 'title') return 'toolTitles';
  return alwaysRecorded.includes(field) ? undefined : 'toolMetadata';
}

/** An object with some of its members taken from another. */
function borrow(
  own: JsonObject,
  from: JsonObject,
  isBorrowed: (key: string) => boolean,
): JsonObject {
  return Object.fromEntries([
    ...Object.entries(own).filter(([key]) => !isBorrowed(key)),
    ...Object.entries(from).filter(([key]) => isBorrowed(key)),
  ]);
}
