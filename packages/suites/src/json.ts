import { isNumber, isObject, stableJson, stringifyJson } from '@mcpward/model';
import { mapLeaves, parseJson } from '@mcpward/model/exact-json';

export type JsonType = 'array' | 'boolean' | 'null' | 'number' | 'object' | 'string';

/** Takes the secrets out of a JSON value, and leaves its structure as it is. */
export type Redact = (value: unknown) => unknown;

export function typeOf(value: unknown): JsonType {
  if (Array.isArray(value)) return 'array';
  if (isObject(value)) return 'object';
  if (isNumber(value)) return 'number';
  const type = typeof value;
  return type === 'string' || type === 'boolean' ? type : 'null';
}

/** JSON text that does not depend on the order of keys. */
export function sortedJson(value: unknown, indent?: number): string {
  return stringifyJson(parseJson(stableJson(value ?? null)), indent);
}

/** A copy in which each string value is replaced. */
export function mapStrings(value: unknown, replace: (text: string) => unknown): unknown {
  return mapLeaves(value, (leaf) => (typeof leaf === 'string' ? replace(leaf) : leaf));
}
