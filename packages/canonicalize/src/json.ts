import { compareText, isObject, stableJson, type JsonObject } from '@mcpward/model';

export function sortByJson(values: readonly unknown[]): unknown[] {
  if (values.length < 2) return [...values];
  return values
    .map((value) => ({ value, json: stableJson(value) }))
    .sort((a, b) => compareText(a.json, b.json))
    .map(({ value }) => value);
}

/**
 * An object with each member rewritten, or dropped where that gives `undefined`. It is copied only
 * if something changes, and anything but an object is given back as it is.
 */
export function rewrite(
  object: unknown,
  member: (value: unknown, key: string) => unknown,
): unknown {
  if (!isObject(object)) return object;
  let copy: JsonObject | undefined;
  for (const key of Object.keys(object)) {
    const old = object[key];
    const value = old === undefined ? undefined : member(old, key);
    if (value !== undefined && value === old) continue;
    // The spread makes even `__proto__` an own member, which is then safe to assign.
    copy ??= { ...object };
    if (value === undefined) Reflect.deleteProperty(copy, key);
    else copy[key] = value;
  }
  return copy ?? object;
}
