import { asArray, isObject } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const schemaSize = portabilityRule({
  id: 'portability/schema-size',
  summary: 'No input schema is larger or deeper than model APIs take.',
  why: 'An API that turns a schema into a grammar caps its properties, enum values and nesting.',
  remedy: 'Split the tool, flatten its parameters, or take a long list of values as a string.',
  find(context, { most }) {
    let [properties, enumValues] = [0, 0];
    return inSchemas(context, 'inputSchema', (node, note, at) => {
      if (at.length === 0) [properties, enumValues] = [0, 0];
      // Each is noted where it passes its limit.
      const count = (sum: number, more: number, limit: number, what: string): number => {
        if (sum <= limit && sum + more > limit)
          note(`An input schema with more than ${limit} ${what}`, []);
        return sum + more;
      };
      if (node.enum)
        enumValues = count(enumValues, asArray(node.enum).length, most.enumValues, 'enum values');
      if (!isObject(node.properties)) return;
      properties = count(
        properties,
        Object.keys(node.properties).length,
        most.properties,
        'properties',
      );
      count(levelsAbove(at), 1, most.levels, 'levels of objects');
    });
  },
});

function levelsAbove(path: readonly (string | number)[]): number {
  let levels = 0;
  for (let step = 0; step < path.length; step++) {
    // The step after it is a property's name, which may be "properties" too.
    if (path[step] === 'properties') [levels, step] = [levels + 1, step + 1];
  }
  return levels;
}
