import { asArray, asObject, type JsonObject } from '@mcpward/model';
import type { Size } from '../../portability/clients';
import { portabilityRule } from '../../portability/rule';
import { inTools, nodesOf, type Placed } from '../../portability/search';

export const schemaSize = portabilityRule({
  id: 'portability/schema-size',
  summary: 'No input schema is larger or deeper than model APIs take.',
  why: 'An API that turns a schema into a grammar caps its properties, enum values and nesting.',
  remedy: 'Split the tool, flatten its parameters, or take a long list of values as a string.',
  find: (context, { most }) =>
    inTools(context, ({ inputSchema }, note) => {
      const size = sizeOf(nodesOf(context, inputSchema));
      for (const measure of ['properties', 'enum values', 'levels of objects'] as const) {
        if (size[measure] > most[measure])
          note(
            `An input schema with more than ${most[measure]} ${measure}`,
            ['inputSchema'],
            size[measure],
          );
      }
    }),
});

function sizeOf(nodes: readonly Placed[]): Size {
  const size = { properties: 0, 'enum values': 0, 'levels of objects': 0 };
  const levels = new Map<JsonObject | undefined, number>();
  for (const { node, parent } of nodes) {
    const level = (levels.get(parent) ?? 0) + Number('properties' in node);
    levels.set(node, level);
    size.properties += Object.keys(asObject(node.properties)).length;
    size['enum values'] += asArray(node.enum).length;
    size['levels of objects'] = Math.max(size['levels of objects'], level);
  }
  return size;
}
