import {
  contractLists,
  nameOf,
  type Artifact,
  type Contract,
  type ContractList,
  type Identity,
  type JsonObject,
  type Snapshot,
} from '@mcpward/model';
import {
  artifactDetails,
  artifactKinds,
  limits,
  serverMembers,
  type HashedDescription,
  type SnapshotPart,
} from '@mcpward/model/internal';
import type { Lockfile } from '../lockfile';
import { digestServer, hasDigest } from './digest';
import type { Stored } from './stored';

const snapshotParts = [
  ...serverMembers,
  'prompts',
  'resources',
  'resourceTemplates',
  'identity',
  'exactNumbers',
  'toolTitles',
  'toolMetadata',
] as const satisfies readonly SnapshotPart[];

/** Reads the layout that versions 1 and 2 share, and verifies every digest. */
export function decodeLockfile(root: Stored): Lockfile {
  const servers = root.get('servers').entries();
  return { servers: new Map(servers.map(([name, stored]) => [name, decodeServer(name, stored)])) };
}

function decodeServer(name: string, stored: Stored): Snapshot {
  const server = `server ${JSON.stringify(name)}`;
  const contract = decodeContract(stored, server);
  if (digestServer(stored.object()) !== stored.get('digest').string()) {
    stored.fail(`${server} does not match its digest, so an entry was added, removed or changed`);
  }
  const identity = stored.optional('identity');
  const shapes = stored.optional('outputShapes')?.entries();
  const unrecorded = stored.optional('unrecorded')?.items();
  const hashedDescriptions = decodeHashes(stored);
  return {
    contract,
    ...(identity && { identity: decodeIdentity(identity) }),
    ...(shapes && {
      outputShapes: shapes.map(([tool, schema]) => ({ tool, schema: schema.object() })),
    }),
    ...(hashedDescriptions.length > 0 && { hashedDescriptions }),
    ...(unrecorded && { unrecorded: unrecorded.map((part) => part.oneOf(snapshotParts)) }),
  };
}

function decodeContract(stored: Stored, server: string): Contract {
  verify(stored.get('server'), `the definition of ${server}`);
  const definition = stored.get('server').get('definition').object();
  const contract: JsonObject = {};
  for (const member of serverMembers) {
    if (definition[member] !== undefined) contract[member] = definition[member];
  }
  for (const list of contractLists) {
    const entries = stored.optional(list.member);
    if (entries) contract[list.member] = decodeList(entries, list, server);
  }
  return contract;
}

function decodeList(stored: Stored, { kind }: ContractList, server: string): unknown[] {
  return entriesWithinLimit(stored).map(([label, entry]) => {
    verify(entry, `${kind} ${JSON.stringify(label)} of ${server}`);
    return entry.get('definition').value;
  });
}

export function entriesWithinLimit(list: Stored): [string, Stored][] {
  const entries = list.entries();
  if (entries.length <= limits.listItems) return entries;
  return list.expected(`within the limit of ${limits.listItems.toLocaleString('en-US')} items`);
}

function verify(entry: Stored, what: string): void {
  const definition = entry.get('definition');
  if (definition.value === undefined) definition.expected('a definition');
  if (hasDigest(definition.value, entry.get('digest').string())) return;
  entry.fail(`${what} does not match its digest`);
}

function decodeHashes(stored: Stored): HashedDescription[] {
  const [tools] = contractLists;
  const hashes = new Map<string, HashedDescription>();
  for (const [, entry] of stored.optional(tools.member)?.entries() ?? []) {
    const of = entry.optional('hashOnly')?.oneOf(['raw', 'canonical']);
    if (of === undefined) continue;
    const tool = nameOf(entry.get('definition').value, tools);
    hashes.set(tool, { tool, hash: entry.get('descriptionHash').string(), of });
  }
  return [...hashes.values()];
}

function decodeIdentity(stored: Stored): Identity {
  const endpoint = stored.optional('endpoint');
  const artifact = stored.optional('artifact');
  const files = stored.optional('files')?.entries();
  return {
    ...(endpoint && { endpoint: endpoint.string() }),
    ...(artifact && { artifact: decodeArtifact(artifact) }),
    ...(files && { files: files.map(([path, digest]) => ({ path, digest: digest.string() })) }),
  };
}

function decodeArtifact(stored: Stored): Artifact {
  const artifact: Artifact = {
    kind: stored.get('kind').oneOf(artifactKinds),
    name: stored.get('name').string(),
  };
  for (const detail of artifactDetails) {
    const value = stored.optional(detail);
    if (value) artifact[detail] = value.string();
  }
  return artifact;
}
