import { asArray, isObject, type JsonObject } from '@mcpward/model';
import { keywordRole, someSchema } from '@mcpward/schema/internal';
import { both, unchanged, unionOf, type Pair } from '../difference';

export interface Narrowed {
  schemas: Pair<unknown>;
  /** For each subschema that lost something, the subschema as it is written. */
  written: Map<unknown, unknown>;
}

/** Beside these, whether an object has one optional member says nothing about the others. */
const plainKeywords = new Set(
  'type properties required additionalProperties items $schema $defs definitions'.split(' '),
);

/**
 * Two versions of a schema, less the optional properties that neither touches. Those can play no part
 * in a change or a witness, and most of a schema consists of them.
 */
export function narrowToEdits(schemas: Pair<unknown>): Narrowed {
  const written = new Map<unknown, unknown>();

  const narrow = (pair: Pair<unknown>): Pair<unknown> => {
    const { before, after } = pair;
    if (!isPlain(before) || !isPlain(after) || !haveSameFrame(before, after)) return pair;
    const nodes = { before, after };
    const items = narrow(both(nodes, (node) => node.items));
    const properties = narrowProperties(nodes, narrow);
    return both(nodes, (node, version) => {
      const copy = { ...node };
      if ('items' in node) copy.items = items[version];
      if (properties) copy.properties = properties[version];
      written.set(copy, node);
      return copy;
    });
  };

  // Any other reference may lead to a property, or put its object beside further demands.
  const isSafe = [schemas.before, schemas.after].every(
    (schema) => !someSchema(schema, refersAstray),
  );
  return { schemas: isSafe ? narrow(schemas) : schemas, written };
}

function narrowProperties(
  nodes: Pair<JsonObject>,
  narrow: (pair: Pair<unknown>) => Pair<unknown>,
): Pair<JsonObject> | undefined {
  const { before, after } = both(nodes, (node) => node.properties);
  if (!isObject(before) || !isObject(after)) return undefined;
  const required = new Set(unionOf(both(nodes, (node) => asArray(node.required))));
  const shared = Object.keys(before).filter((name) => Object.hasOwn(after, name));
  const kept = new Map<string, Pair<unknown>>();
  const dropped = new Set<string>();
  for (const name of shared) {
    const pair = { before: before[name], after: after[name] };
    if (!required.has(name) && isSelfContained(pair.before) && unchanged(pair)) dropped.add(name);
    else kept.set(name, narrow(pair));
  }
  // An object that declares nothing is read as free-form.
  if (kept.size === 0) dropped.delete(shared[0] ?? '');
  return both({ before, after }, (properties, version) =>
    Object.fromEntries(
      Object.entries(properties)
        .filter(([name]) => !dropped.has(name))
        .map(([name, schema]) => [name, kept.get(name)?.[version] ?? schema]),
    ),
  );
}

function isPlain(schema: unknown): schema is JsonObject {
  return (
    isObject(schema) &&
    Object.keys(schema).every(
      (keyword) =>
        plainKeywords.has(keyword) || ['annotation', 'unknown'].includes(keywordRole(keyword)),
    )
  );
}

/** With another dialect, the same words can mean something else. */
function haveSameFrame(before: JsonObject, after: JsonObject): boolean {
  return ['type', 'additionalProperties', '$schema'].every((keyword) =>
    unchanged({ before: before[keyword], after: after[keyword] }),
  );
}

function isSelfContained(schema: unknown): boolean {
  const isTied = (node: JsonObject): boolean =>
    Object.keys(node).some((keyword) => keywordRole(keyword) === 'reference');
  return isObject(schema) && !someSchema(schema, isTied);
}

/** A list under `items` counts too, since it decides the dialect of the whole. */
function refersAstray(node: JsonObject): boolean {
  const { $ref = '#/$defs/none', items } = node;
  const isToDefinition = typeof $ref === 'string' && /^#\/(\$defs|definitions)\/[^/]+$/.test($ref);
  return (
    !isToDefinition || '$dynamicRef' in node || '$recursiveRef' in node || Array.isArray(items)
  );
}
