import { escapeInvisible, sizeLimit } from '@mcpward/files';
import {
  asArray,
  asObject,
  compareText,
  contractLists,
  isObject,
  McpwardError,
  nameOf,
  stringifyJson,
  type Contract,
  type ContractList,
  type Identity,
  type JsonObject,
  type Snapshot,
} from '@mcpward/model';
import {
  isContainer,
  limits,
  nestsTooDeep,
  serverMembers,
  type HashedDescription,
} from '@mcpward/model/internal';
import { lockfileVersion, type Lockfile } from '../lockfile';
import { hashDescription } from '../snapshot';
import { digestJson, digestServer } from './digest';

/** The text of a lockfile. It does not depend on the order of servers, list entries or keys. */
export function formatLockfile({ servers }: Lockfile): string {
  let indentation = 0;
  for (const [name, snapshot] of servers) {
    checkLimits(name, snapshot);
    indentation += indentationOf(snapshot);
  }
  // Deep nesting multiplies the size, so this is checked before the text can exhaust memory.
  checkSize(indentation);

  const stored = sortedObject([...servers].map(([name, server]) => [name, encodeServer(server)]));
  const text = `${escapeInvisible(stringifyJson({ lockfileVersion, servers: stored }, 2))}\n`;
  checkSize(Buffer.byteLength(text));
  return text;
}

function encodeServer(snapshot: Snapshot): JsonObject {
  const { contract, identity, outputShapes = [], unrecorded = [] } = snapshot;
  const hashed = new Map(snapshot.hashedDescriptions?.map((hash) => [hash.tool, hash]));
  const stored = {
    ...(unrecorded.length > 0 && { unrecorded: [...new Set(unrecorded)].sort() }),
    ...(identity && { identity: encodeIdentity(identity) }),
    server: encodeEntry(Object.fromEntries(serverMembers.map((key) => [key, contract[key]]))),
    ...Object.fromEntries(
      contractLists
        .filter(({ member }) => asArray(contract[member]).length > 0)
        .map((list) => [list.member, encodeList(contract, list, hashed)]),
    ),
    ...(outputShapes.length > 0 && {
      outputShapes: sortedObject(outputShapes.map(({ tool, schema }) => [tool, sortKeys(schema)])),
    }),
  };
  return { digest: digestServer(stored), ...stored };
}

function encodeIdentity({ endpoint, artifact, files }: Identity): JsonObject {
  return {
    endpoint,
    artifact: sortKeys(artifact),
    files: files && sortedObject(files.map(({ path, digest }) => [path, digest])),
  };
}

/** Keys each entry by its name. A second one under the same name is keyed `name (2)`. */
function encodeList(
  contract: Contract,
  list: ContractList,
  hashed: ReadonlyMap<string, HashedDescription>,
): JsonObject {
  const entries = asArray(contract[list.member])
    .map((definition) => {
      const name = nameOf(definition, list);
      const hash = list.kind === 'tool' ? hashed.get(name) : undefined;
      return { name, entry: encodeEntry(definition, hash) };
    })
    .sort((a, b) => compareText(a.name, b.name) || compareText(a.entry.digest, b.entry.digest));

  const names = new Set(entries.map(({ name }) => name));
  let copy = 1;
  return Object.fromEntries(
    entries.map(({ name, entry }, index) => {
      copy = name === entries[index - 1]?.name ? copy + 1 : 1;
      if (copy === 1) return [name, entry];
      while (names.has(`${name} (${copy})`)) copy += 1;
      return [`${name} (${copy})`, entry];
    }),
  );
}

function encodeEntry(
  definition: unknown,
  hashed?: HashedDescription,
): JsonObject & { digest: string } {
  const { description } = asObject(definition);
  return {
    definition: sortKeys(definition),
    ...(typeof description === 'string' && { descriptionHash: hashDescription(description) }),
    ...(hashed && { descriptionHash: hashed.hash, hashOnly: hashed.of }),
    digest: digestJson(definition),
  };
}

function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isObject(value)) return value;
  return sortedObject(Object.entries(value).map(([key, child]) => [key, sortKeys(child)]));
}

function sortedObject(entries: [string, unknown][]): JsonObject {
  return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
}

/** Nothing is written that could not be read back. */
function checkLimits(server: string, snapshot: Snapshot): void {
  const refuse = (problem: string): never => {
    throw new McpwardError(`Server "${server}" cannot be pinned: ${problem}.`);
  };
  if (nestsTooDeep(snapshot, limits.jsonDepth + 1)) {
    refuse(`its contract nests deeper than the limit of ${limits.jsonDepth} levels`);
  }
  for (const { member } of contractLists) {
    if (asArray(snapshot.contract[member]).length <= limits.listItems) continue;
    refuse(`its ${member} exceed the limit of ${limits.listItems.toLocaleString('en-US')} items`);
  }
}

/** A lower bound on the spaces that printing a value takes. */
function indentationOf(value: unknown, depth = 0): number {
  if (!isContainer(value)) return 2 * depth;
  return Object.values(value).reduce<number>(
    (sum, child) => sum + indentationOf(child, depth + 1),
    2 * depth,
  );
}

function checkSize(bytes: number): void {
  if (bytes <= limits.bytes) return;
  throw new McpwardError(`The lockfile would be larger than ${sizeLimit}.`, {
    remedy: 'Split the servers over several configs, or set `checks.drift.full_text: false`.',
  });
}
