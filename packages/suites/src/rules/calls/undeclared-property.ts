import { asArray, asObject, isObject, toPointer, type JsonObject } from '@mcpward/model';
import { createResolver, createValidator, type Resolver } from '@mcpward/schema';
import { defineCallRule } from './recorded-calls';

export const undeclaredProperty = defineCallRule({
  id: 'calls/undeclared-property',
  severity: 'error',
  summary: 'Every argument in the recorded calls is still declared.',
  help: 'Most servers ignore an argument that they do not declare, so after a rename the call still succeeds but does something else. If the model made the argument up, delete its line from the recording.',
  judgeFor(tool) {
    if (!tool) return () => [];
    const resolver = createResolver(tool.inputSchema);
    return (call) =>
      [...new Set(undeclaredIn(call.arguments, [tool.inputSchema], [], resolver))].map(
        (pointer) => ({
          message: `${pointer} is not declared, so the server may ignore it`,
        }),
      );
  },
});

function* undeclaredIn(
  value: unknown,
  schemas: unknown[],
  path: string[],
  resolver: Resolver,
): Iterable<string> {
  const nodes = applicable(schemas, resolver);
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      yield* undeclaredIn(
        item,
        nodes.map((node) => itemSchema(node, index)),
        [...path, '[]'],
        resolver,
      );
    }
  }
  if (!isObject(value)) return;
  // Below the root, an object that declares no property is free-form.
  const isFreeForm =
    path.length > 0 && nodes.every((node) => Object.keys(asObject(node.properties)).length === 0);
  for (const [key, child] of Object.entries(value)) {
    const declarations = nodes.flatMap((node) => declarationsOf(key, node));
    if (declarations.length > 0) yield* undeclaredIn(child, declarations, [...path, key], resolver);
    else if (!isFreeForm) yield toPointer([...path, key]);
  }
}

/** Every subschema that can describe the same value, whichever branch it takes. */
function applicable(schemas: unknown[], resolver: Resolver): JsonObject[] {
  const nodes = new Set(schemas.filter(isObject));
  for (const node of nodes) {
    const target = typeof node.$ref === 'string' && resolver.resolve(node.$ref, node)?.schema;
    const branches = [node.allOf, node.anyOf, node.oneOf].flatMap(asArray);
    const dependents = Object.values({
      ...asObject(node.dependencies),
      ...asObject(node.dependentSchemas),
    });
    for (const next of [target, node.if, node.then, node.else, ...branches, ...dependents]) {
      if (isObject(next)) nodes.add(next);
    }
  }
  return [...nodes];
}

function itemSchema({ prefixItems, items, additionalItems }: JsonObject, index: number): unknown {
  if (Array.isArray(items)) return asArray(items)[index] ?? additionalItems;
  return asArray(prefixItems)[index] ?? items;
}

function declarationsOf(key: string, node: JsonObject): unknown[] {
  const properties = asObject(node.properties);
  if (Object.hasOwn(properties, key)) return [properties[key]];
  const byPattern = Object.entries(asObject(node.patternProperties))
    .filter(([pattern]) => createValidator({ pattern })(key).verdict !== 'invalid')
    .map(([, schema]) => schema);
  if (byPattern.length > 0) return byPattern;
  return [node.additionalProperties ?? node.unevaluatedProperties].filter(Boolean);
}
