import { asObject, isObject, type Change } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';

/** A change that does not know its subject yet. */
export type Difference = Omit<Change, 'subject'>;

export type Version = 'before' | 'after';

/** One thing in the pinned contract and in the live one. */
export type Pair<Thing> = Record<Version, Thing>;

export const versions = ['before', 'after'] as const;

export function otherThan(version: Version): Version {
  return version === 'before' ? 'after' : 'before';
}

export function both<From, To>(
  pair: Pair<From>,
  map: (thing: From, version: Version) => To,
): Pair<To> {
  return { before: map(pair.before, 'before'), after: map(pair.after, 'after') };
}

export function unchanged({ before, after }: Pair<unknown>): boolean {
  return sameJson(before, after);
}

/** The items of both versions, each once. */
export function unionOf<Item>({ before, after }: Pair<Iterable<Item>>): Item[] {
  return [...new Set([...before, ...after])];
}

/** For each version, the items that the other lacks. */
export function onlyIn<Item>(items: Pair<Iterable<Item>>): Pair<Item[]> {
  return both(items, (own, version) => {
    const others = new Set(items[otherThan(version)]);
    return [...own].filter((item) => !others.has(item));
  });
}

/** A pair as the members of a change, which has none for what is absent. */
export function evidence({ before, after }: Pair<unknown>): Pick<Change, Version> {
  return { ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
}

/** Descends into two objects for as long as only one member differs. */
export function narrowDown(values: Pair<unknown>): { path: string[]; values: Pair<unknown> } {
  const keys = isObject(values.before) && isObject(values.after) ? differingKeys(values) : [];
  const [key] = keys;
  if (key === undefined || keys.length > 1) return { path: [], values };
  const inner = narrowDown(memberOf(values, key));
  return { path: [key, ...inner.path], values: inner.values };
}

export function differingKeys(objects: Pair<unknown>): string[] {
  const keys = unionOf(both(objects, (object) => Object.keys(asObject(object))));
  return keys.filter((key) => !unchanged(memberOf(objects, key)));
}

/** An own member of both versions, so that `constructor` is a name like any other. */
export function memberOf(objects: Pair<unknown>, key: string): Pair<unknown> {
  return both(objects, (object) =>
    isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined,
  );
}
