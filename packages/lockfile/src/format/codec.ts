import { compareText, isObject, type JsonObject } from '@mcpward/model';
import type { Stored } from './stored';

/** How a value is stored. Reading, writing, refusal and the published schema all follow from it. */
export interface Codec<Value> {
  schema: JsonObject;
  read: (stored: Stored) => Value;
  /** The result does not depend on the order of keys or entries. */
  write: (value: Value) => unknown;
  isOptional?: true;
}

/** A codec for each member, in the file's order. A member that the type gains is an error until it is here. */
export type Members<Value> = { [Key in keyof Required<Value>]: Codec<Value[Key]> };

export const text: Codec<string> = {
  schema: { type: 'string' },
  read: (stored) => stored.string(),
  write: (value) => value,
};

export const hash: Codec<string> = {
  ...text,
  schema: { type: 'string', pattern: '^sha256:[0-9a-f]{64}$' },
};

export const count: Codec<number> = {
  schema: { type: 'integer', minimum: 1, maximum: 1e6 },
  read: (stored) => {
    const { value } = stored;
    const isCount =
      typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= 1e6;
    return isCount ? value : stored.expected('a whole number from 1 to a million');
  },
  write: (value) => value,
};

/** What somebody else defines, so that no member of it is unknown. */
export const anyValue: Codec<unknown> = {
  schema: {},
  read: (stored) => (stored.value === undefined ? stored.expected('a value') : stored.value),
  write: sortKeys,
};

export const anyObject: Codec<JsonObject> = {
  schema: { type: 'object' },
  read: (stored) => stored.object(),
  write: sortKeys,
};

export function oneOf<const Choice>(choices: readonly Choice[]): Codec<Choice> {
  return {
    schema: { enum: choices },
    read: (stored) => stored.oneOf(choices),
    write: (value) => value,
  };
}

/** A sorted list that has each word once. */
export function setOf<Word extends string>(word: Codec<Word>): Codec<readonly Word[]> {
  return {
    schema: { type: 'array', uniqueItems: true, items: word.schema },
    read: (stored) => stored.items().map(word.read),
    write: (words) => [...new Set(words)].sort(compareText).map(word.write),
  };
}

/** An object whose keys are names, sorted. */
export function mapOf<Value>(codec: Codec<Value>): Codec<ReadonlyMap<string, Value>> {
  return {
    schema: { type: 'object', additionalProperties: codec.schema },
    read: (stored) => new Map(stored.entries().map(([name, each]) => [name, codec.read(each)])),
    write: (map) => sortedObject([...map].map(([name, value]) => [name, codec.write(value)])),
  };
}

/** A list of pairs, stored as an object from the one member to the other. */
export function pairsOf<Key extends string, Member extends string, Value>(
  key: Key,
  member: Member,
  codec: Codec<Value>,
): Codec<readonly (Record<Key, string> & Record<Member, Value>)[]> {
  type Pair = Record<Key, string> & Record<Member, Value>;
  const { schema, read, write } = mapOf(codec);
  return {
    schema,
    read: (stored) =>
      [...read(stored)].map(([name, value]) => ({ [key]: name, [member]: value }) as Pair),
    write: (pairs) => write(new Map(pairs.map((pair) => [pair[key], pair[member]]))),
  };
}

/** An object with these members. Any other is refused, since the next write would lose it. */
export function record<Value>(members: Members<Value>): Codec<Value> {
  const table = Object.entries(members as Record<string, Codec<unknown>>).map(([key, codec]) => ({
    key,
    codec,
  }));
  const known = Object.keys(members);
  const required = table.filter(({ codec }) => !codec.isOptional).map(({ key }) => key);
  const collect = (valueOf: (key: string, codec: Codec<unknown>) => unknown): JsonObject => {
    const object: JsonObject = {};
    for (const { key, codec } of table) {
      const value = valueOf(key, codec);
      if (value !== undefined) object[key] = value;
    }
    return object;
  };
  return {
    schema: {
      type: 'object',
      ...(required.length > 0 && { required }),
      additionalProperties: false,
      properties: collect((_, { schema }) => schema),
    },
    read: (stored) => {
      stored.refuseAllBut(known);
      return collect((key, { read }) => read(stored.get(key))) as Value;
    },
    write: (value) => collect((key, { write }) => write((value as JsonObject)[key])),
  };
}

/** A member that may be absent. */
export function optional<Value>({ schema, read, write }: Codec<Value>): Codec<Value | undefined> {
  return {
    schema,
    isOptional: true,
    read: (stored) => (stored.value === undefined ? undefined : read(stored)),
    write: (value) => (value === undefined ? undefined : write(value)),
  };
}

/** A list or map that is left out when it is empty. */
export function unlessEmpty<Value extends Iterable<unknown>>(
  codec: Codec<Value>,
): Codec<Value | undefined> {
  return {
    ...optional(codec),
    write: (value) => (value && [...value].length > 0 ? codec.write(value) : undefined),
  };
}

/** Says in the schema what a member is. */
export function described<Value>(description: string, codec: Codec<Value>): Codec<Value> {
  return { ...codec, schema: { description, ...codec.schema } };
}

function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isObject(value)) return value;
  return sortedObject(Object.entries(value).map(([key, child]) => [key, sortKeys(child)]));
}

function sortedObject(entries: [string, unknown][]): JsonObject {
  return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
}
