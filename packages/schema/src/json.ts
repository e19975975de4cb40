import { isContainer, isExactNumber, isObject, parseNumber } from '@mcpward/model/internal';

/** Keys and indexes that lead from the root of a JSON value to a part of it. */
export type Path = (string | number)[];

export function isArray(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

/** An own member of an object or array, so that `constructor` is a name like any other. */
export function memberOf(value: unknown, key: string | number): unknown {
  return isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** In the order in which a witness is looked for: the most readable first. */
export const jsonTypes = ['string', 'number', 'boolean', 'null', 'array', 'object'] as const;
export type JsonType = (typeof jsonTypes)[number];

export function typeOf(value: unknown): JsonType {
  if (value === null) return 'null';
  if (isArray(value)) return 'array';
  if (isExactNumber(value)) return 'number';
  return jsonTypes.find((type) => type === typeof value) ?? 'null';
}

/** A text that two values share exactly when JSON Schema calls them equal. */
export function keyOf(value: unknown, budget?: { spend(steps: number): void }): string {
  if (isExactNumber(value)) return String(parseNumber(value.value));
  budget?.spend(typeof value === 'string' ? 1 + (value.length >> 5) : 1);
  if (isArray(value)) return `[${value.map((item) => keyOf(item, budget)).join()}]`;
  if (!isObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `${keyOf(name)}:${keyOf(value[name], budget)}`).join()}}`;
}

/** Code points of a string, items of an array, or members of an object. */
export function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.replace(/[\u{10000}-\u{10ffff}]/gu, '_').length;
  if (isArray(value)) return value.length;
  return isObject(value) ? Object.keys(value).length : 0;
}

/** A server's text, quoted and short enough for a sentence. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
