import { asArray, asObject, isObject, type JsonObject } from '@mcpward/model';
import { invalidExamples } from '@mcpward/schema';

/** Up to two sets of arguments that a tool must refuse, the plainest mistake first. */
export function invalidArguments(inputSchema: unknown): JsonObject[] {
  if (!isObject(inputSchema)) return [];
  return invalidExamples(asEnforced(inputSchema))
    .map(({ value }) => value)
    .filter(isObject)
    .slice(0, 2);
}

/**
 * The schema without what stock SDKs declare but do not enforce: they drop a surplus argument, and
 * let a required one be missing if it has a default or may be anything.
 */
function asEnforced(schema: JsonObject): JsonObject {
  const properties = new Map(Object.entries(asObject(schema.properties)));
  const mayBeMissing = (property: unknown): boolean =>
    isObject(property) &&
    ('default' in property || Object.keys(property).every((key) => key === 'description'));
  const { additionalProperties, unevaluatedProperties, ...open } = schema;
  const required = asArray(schema.required).filter(
    (name) => !mayBeMissing(properties.get(String(name))),
  );
  return { ...open, required };
}
