import { isExactNumber, nearestFinite } from './exact-number';

/** A JSON object whose members have not been checked. */
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return isContainer(value) && !Array.isArray(value);
}

/** An object or an array. `typeof` would take an exact number for one too. */
export function isContainer(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !isExactNumber(value);
}

/** Whether two values are the same JSON, key order aside. An `undefined` member is no member. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object') return false;
  if (isExactNumber(a)) return isExactNumber(b) && a.value === b.value;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (!sameJson(a[at], b[at])) return false;
    return true;
  }
  if (!isObject(a) || !isObject(b)) return false;
  let unmatched = 0;
  for (const key in a) {
    const member = a[key];
    if (member === undefined) continue;
    if (!Object.hasOwn(b, key) || (member !== b[key] && !sameJson(member, b[key]))) return false;
    unmatched--;
  }
  for (const key in b) if (b[key] !== undefined) unmatched++;
  return unmatched === 0;
}

/** A copy of an array or object, with each of its members replaced. */
export function mapMembers(container: object, replace: (member: unknown) => unknown): unknown {
  if (Array.isArray(container)) return container.map(replace);
  // The spread makes even `__proto__` an own member, which is then safe to assign.
  const copy: JsonObject = { ...container };
  for (const key of Object.keys(copy)) copy[key] = replace(copy[key]);
  return copy;
}

/** A copy in which each value that is no container is replaced. */
export function mapLeaves(value: unknown, replace: (leaf: unknown) => unknown): unknown {
  return isContainer(value) ? mapMembers(value, (one) => mapLeaves(one, replace)) : replace(value);
}

/** A deep copy. `structuredClone` would turn an exact number into an object. */
export function cloneJson<Value>(value: Value): Value {
  return mapLeaves(value, (leaf) => leaf) as Value;
}

/** A copy to check against a format of our own, which asks only that a number be one. */
export function withFiniteDoubles(value: unknown): unknown {
  return mapLeaves(value, (leaf) => (isExactNumber(leaf) ? nearestFinite(leaf) : leaf));
}

/** A copy with the nearest double for each exact number. */
export function roundNumbers<Value>(value: Value): Value {
  return mapLeaves(value, (leaf) => (isExactNumber(leaf) ? leaf.valueOf() : leaf)) as Value;
}

/** The value if it is an object, otherwise an empty one: for reading what a server may have got wrong. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** The value if it is an array, otherwise an empty one. */
export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The RFC 6901 pointer for a path of keys and indexes. */
export function toPointer(path: readonly (string | number)[]): string {
  let pointer = '';
  for (const key of path) {
    const isPlain = typeof key === 'number' || !(key.includes('~') || key.includes('/'));
    pointer += `/${isPlain ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
  }
  return pointer;
}

export function parsePointer(pointer: string): string[] {
  const keys = pointer.split('/').slice(1);
  if (!pointer.includes('~')) return keys;
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Orders by UTF-16 code unit, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
