import { hashText } from '@mcpward/canonicalize/internal';
import { asObject, isObject, type JsonObject, type Snapshot, type Tool } from '@mcpward/model';
import { snapshotParts, type HashedDescription } from '@mcpward/model/internal';
import { entriesWithinLimit } from './definitions';
import type { Stored } from './stored';

/** The newest `meta.schemaVersion` of the original mcpward that is known. */
export const originalVersion = 2;

/** Its `protocolVersion`, `capabilities` and server name are not all of what the server sent. */
const neverRecorded = snapshotParts.filter(
  (part) => part !== 'exactNumbers' && part !== 'toolTitles',
);

/** Whether a value is a lockfile of the original mcpward, where `tools` is a map and not a list. */
export function isOriginalLockfile({ tools, meta }: JsonObject): boolean {
  if (!isObject(tools)) return false;
  return isObject(meta) || Object.values(tools).some((tool) => 'descriptionHash' in asObject(tool));
}

export function decodeOriginal(root: Stored): Snapshot {
  const { schemaVersion, serverName, serverVersion } = asObject(root.get('meta').value);
  const of = schemaVersion === originalVersion ? 'canonical' : 'raw';
  const entries = entriesWithinLimit(root.get('tools'));
  const tools = entries.map(([name, stored]) => decodeTool(name, stored));
  const hashedDescriptions = tools
    .filter(({ description }) => description === undefined)
    .map(({ name }): HashedDescription => {
      return { tool: name, hash: root.get('tools').get(name).get('descriptionHash').string(), of };
    });
  const hasTitles = entries.some(([, stored]) => stored.get('title').value !== undefined);
  return {
    contract: {
      ...(serverName !== undefined && { serverInfo: { name: serverName, version: serverVersion } }),
      tools,
    },
    ...(hashedDescriptions.length > 0 && { hashedDescriptions }),
    unrecorded: hasTitles ? neverRecorded : [...neverRecorded, 'toolTitles'],
  };
}

function decodeTool(name: string, stored: Stored): Tool {
  const tool: Tool = { name };
  for (const member of ['title', 'inputSchema', 'outputSchema', 'annotations']) {
    const { value } = stored.get(member);
    if (value !== null && value !== undefined) tool[member] = value;
  }
  // Empty text also stands for no description, which is how the hash of it is read.
  const { value: description } = stored.get('description');
  if (typeof description !== 'string' || description === '') return tool;
  if (hashText(description) !== stored.get('descriptionHash').string()) {
    stored.fail(`the description of tool ${JSON.stringify(name)} does not match its hash`);
  }
  return { ...tool, description };
}
