import { asObject, isObject, McpwardError, toPointer } from '@mcpward/model';
import { closest, distance } from 'fastest-levenshtein';

type Path = readonly (string | number)[];

/** Throws for the first key that a closed object of the schema does not declare. */
export function checkKeys(value: unknown, schema: unknown, path: Path): void {
  const { items, properties, additionalProperties } = asObject(schema);
  if (Array.isArray(value) && items !== undefined) {
    value.forEach((item, index) => checkKeys(item, items, [...path, index]));
  }
  if (!isObject(value) || additionalProperties === undefined) return;
  const declared = asObject(properties);
  if (additionalProperties === false) refuseUnknownKeys(value, Object.keys(declared), path);
  for (const [key, child] of Object.entries(value)) {
    checkKeys(child, additionalProperties || declared[key], [...path, key]);
  }
}

export function refuseUnknownKeys(value: object, known: string[], path: Path): void {
  const key = Object.keys(value).find((candidate) => !known.includes(candidate));
  if (key === undefined) return;
  const nearest = closest(key, known);
  const advice =
    distance(key, nearest) <= Math.ceil(nearest.length / 3)
      ? `Did you mean "${nearest}"?`
      : `The keys here are ${known.join(', ')}.`;
  throw new McpwardError(`Unknown key "${key}" in ${toPointer(path).slice(1)}. ${advice}`);
}
