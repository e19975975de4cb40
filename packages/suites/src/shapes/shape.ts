import { asArray, asObject, compareText, groupBy, isObject, type JsonObject } from '@mcpward/model';
import { typeOf } from '../json';
import { isSpelledAsData, looksLikeMap } from './data-keys';

export interface ShapeOptions {
  /** The strings that the tool was called with. As keys of a result, they are data. */
  inputs: ReadonlySet<string>;
  /** Whether to add what is seen only by luck: the items of a list that was empty, an occasional field. */
  learn: boolean;
}

interface Place extends ShapeOptions {
  depth: number;
  isListItem: boolean;
}

/** Each level of a value is two of a schema, and the lockfile must stay within the depth limit. */
const deepest = 32;

/**
 * A JSON Schema for the values seen at one place. Samples show only part of what a tool can
 * return, so the pinned shape stands wherever they do not contradict it.
 */
export function shapeOf(
  values: readonly unknown[],
  pinned: JsonObject | undefined,
  options: ShapeOptions,
): JsonObject {
  return shapeAt(values, pinned, { ...options, depth: 0, isListItem: false });
}

function shapeAt(
  values: readonly unknown[],
  pinned: JsonObject | undefined,
  place: Place,
): JsonObject {
  const seen: string[] = [...new Set(values.map(typeOf))];
  const known = [pinned?.type ?? []].flat().map(String);
  const onlyNull = seen.every((type) => type === 'null');
  // Neither an empty list nor a null says what type may come.
  const staysUnknown = known.length === 0 && (onlyNull || (pinned && !place.learn));
  if (seen.length === 0 || staysUnknown || place.depth > deepest) return pinned ?? {};

  const replaced = !onlyNull && !seen.some((type) => type !== 'null' && known.includes(type));
  const kept = known.filter((type) => !replaced || type === 'null');
  const types = [...new Set([...seen, ...kept])].sort();
  const pinnedObject = known.includes('object') ? pinned : undefined;
  return {
    type: types.length === 1 ? types[0] : types,
    ...(types.includes('array') && {
      items: shapeBelow(values.flatMap(asArray), pinned?.items, place, true),
    }),
    ...(types.includes('object') && objectShape(values.filter(isObject), pinnedObject, place)),
  };
}

function shapeBelow(
  values: unknown[],
  pinned: unknown,
  parent: Place,
  isListItem = false,
): JsonObject {
  const place = { ...parent, depth: parent.depth + 1, isListItem };
  return shapeAt(values, isObject(pinned) ? pinned : undefined, place);
}

function objectShape(
  objects: readonly JsonObject[],
  pinned: JsonObject | undefined,
  place: Place,
): JsonObject {
  if (pinned?.properties === undefined) {
    const values = objects.flatMap((object) => Object.values(object));
    if (pinned?.additionalProperties !== undefined || (!pinned && looksLikeMap(objects, place))) {
      return { additionalProperties: shapeBelow(values, pinned?.additionalProperties, place) };
    }
    if (values.length === 0 || (pinned && !place.learn)) return {};
    if (pinned) return objectShape(objects, undefined, place);
  }
  return recordShape(objects, pinned, place);
}

/** A field is required if it was always there when it was pinned. It is gone once it is never there. */
function recordShape(
  objects: readonly JsonObject[],
  pinned: JsonObject | undefined,
  place: Place,
): JsonObject {
  const pinnedFields = new Map(Object.entries(asObject(pinned?.properties)));
  const pinnedRequired = new Set(asArray(pinned?.required));
  const members = objects.flatMap((object) => Object.entries(object));
  const seen = groupBy(members, ([key]) => key);

  const fields = [...new Set([...pinnedFields.keys(), ...seen.keys()])]
    .sort(compareText)
    .flatMap((key) => {
      const values = seen.get(key)?.map(([, value]) => value) ?? [];
      const isPinned = pinnedFields.has(key);
      const required = isPinned ? pinnedRequired.has(key) : values.length === objects.length;
      const vanished = required && values.length === 0 && objects.length > 0;
      const unwanted = !isPinned && (isSpelledAsData(key) || (pinned && !required && !place.learn));
      if (vanished || unwanted) return [];
      // A field that is pinned with no type was null then, and may be again.
      const wasNull = isPinned && asObject(pinnedFields.get(key)).type === undefined;
      const shape = shapeBelow(wasNull ? [...values, null] : values, pinnedFields.get(key), place);
      return [{ key, required, shape }];
    });
  const required = fields.filter((field) => field.required).map(({ key }) => key);
  return {
    properties: Object.fromEntries(fields.map(({ key, shape }) => [key, shape])),
    ...(required.length > 0 && { required }),
  };
}
