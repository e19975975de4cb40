import { serverDefinition } from '@mcpward/canonicalize/internal';
import {
  asArray,
  asObject,
  compareText,
  pinnedLists,
  nameOf,
  type PinnedList,
  type JsonObject,
  type Snapshot,
} from '@mcpward/model';
import { limits, serverMembers, type HashedDescription } from '@mcpward/model/internal';
import {
  anyValue,
  described,
  hash,
  oneOf,
  optional,
  record,
  unlessEmpty,
  type Codec,
  type Members,
} from './codec';
import { fromStored, toStored } from './contents';
import { digestJson, hasDigest, hashDescription } from './digest';
import type { Stored } from './stored';

/** A definition with its digest. */
export interface Entry<Definition = unknown> {
  definition: Definition;
  descriptionHash?: string;
  hashOnly?: HashedDescription['of'];
  digest: string;
}

/** The members of a server's entry that hold its contract. */
export type Definitions = { server: Entry<JsonObject> } & Partial<
  Record<PinnedList['member'], Entry[]>
>;

const [toolList] = pinnedLists;

const descriptionHash = described(
  'Of the description in canonical form, unless `hashOnly` is `raw`.',
  optional(hash),
);
const hashOnly = described(
  'The description is left out. This says in which form it was hashed.',
  optional(oneOf(['canonical', 'raw'])),
);

/** An entry whose digest is checked as it is read. */
function entryOf<Definition>(
  members: Pick<Members<Entry<Definition>>, 'definition'> & Partial<Members<Entry<Definition>>>,
  describe: (path: readonly string[]) => string,
): Codec<Entry<Definition>> {
  const digest = described('Of `definition` in RFC 8785 form.', hash);
  const codec = record({ ...members, digest } as Members<Entry<Definition>>);
  return {
    ...codec,
    schema: {
      ...codec.schema,
      ...(members.hashOnly && { dependencies: { hashOnly: ['descriptionHash'] } }),
    },
    read: (stored) => {
      const entry = codec.read(stored);
      if (entry.hashOnly) stored.get('descriptionHash').string();
      if (!hasDigest(entry.definition, entry.digest))
        stored.mismatch(`${describe(stored.path)} does not match its digest`);
      return entry;
    },
  };
}

export const definitions = {
  server: entryOf(
    {
      definition: record<JsonObject>(
        Object.fromEntries(serverMembers.toSorted().map((key) => [key, optional(anyValue)])),
      ),
    },
    (path) => `the definition of ${serverAt(path)}`,
  ),
  ...Object.fromEntries(pinnedLists.map((list) => [list.member, unlessEmpty(listOf(list))])),
} as Members<Definitions>;

export function serverAt([, name]: readonly string[]): string {
  return `server ${JSON.stringify(name)}`;
}

function listOf(list: PinnedList): Codec<Entry[]> {
  const { schema, read, write } = entryOf(
    {
      definition: described('As the server sent it, with keys sorted.', anyValue),
      descriptionHash,
      ...(list === toolList && { hashOnly }),
    },
    (path) => `${list.kind} ${JSON.stringify(path.at(-1))} of ${serverAt(path)}`,
  );
  return {
    schema: {
      description: `By \`${list.key}\`. A second entry under one name is keyed \`name (2)\`.`,
      type: 'object',
      maxProperties: limits.listItems,
      additionalProperties: schema,
    },
    read: (stored) => entriesWithinLimit(stored).map(([, entry]) => read(entry)),
    write: (entries) =>
      Object.fromEntries(labelled(entries, list).map(([label, entry]) => [label, write(entry)])),
  };
}

export function entriesWithinLimit(list: Stored): [string, Stored][] {
  const entries = list.entries();
  if (entries.length <= limits.listItems) return entries;
  return list.expected(`within the limit of ${limits.listItems.toLocaleString('en-US')} items`);
}

function labelled(entries: Entry[], list: PinnedList): [string, Entry][] {
  const sorted = entries
    .map((entry) => ({ name: nameOf(entry.definition, list), entry }))
    .sort((a, b) => compareText(a.name, b.name) || compareText(a.entry.digest, b.entry.digest));
  const names = new Set(sorted.map(({ name }) => name));
  let copy = 1;
  return sorted.map(({ name, entry }, index) => {
    copy = name === sorted[index - 1]?.name ? copy + 1 : 1;
    if (copy === 1) return [name, entry];
    while (names.has(`${name} (${copy})`)) copy += 1;
    return [`${name} (${copy})`, entry];
  });
}

export function toDefinitions({ contract, hashedDescriptions }: Snapshot): Definitions {
  const hashes = new Map(hashedDescriptions?.map((hashed) => [hashed.tool, hashed]));
  const stored: Definitions = { server: toEntry(serverDefinition(contract)) };
  for (const list of pinnedLists) {
    stored[list.member] = asArray(contract[list.member]).map((sent) => {
      const definition = toStored(sent, list);
      const hashed = list === toolList ? hashes.get(nameOf(definition, list)) : undefined;
      const { description } = asObject(definition);
      return {
        ...toEntry(definition),
        ...(typeof description === 'string' && { descriptionHash: hashDescription(description) }),
        ...(hashed && { descriptionHash: hashed.hash, hashOnly: hashed.of }),
      };
    });
  }
  return stored;
}

function toEntry<Definition>(definition: Definition): Entry<Definition> {
  return { definition, digest: digestJson(definition) };
}

export function fromDefinitions(stored: Definitions): Snapshot {
  const contract = { ...stored.server.definition };
  for (const list of pinnedLists) {
    const entries = stored[list.member];
    if (entries) contract[list.member] = entries.map((one) => fromStored(one.definition, list));
  }
  const hashes = new Map<string, HashedDescription>();
  for (const { definition, descriptionHash: hash, hashOnly: of } of stored.tools ?? []) {
    if (hash === undefined || of === undefined) continue;
    const tool = nameOf(definition, toolList);
    hashes.set(tool, { tool, hash, of });
  }
  return { contract, ...(hashes.size > 0 && { hashedDescriptions: [...hashes.values()] }) };
}
