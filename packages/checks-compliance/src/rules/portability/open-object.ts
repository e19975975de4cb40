import { portabilityRule } from '../../portability/rule';
import { hasType, inSchemas } from '../../portability/search';

export const openObject = portabilityRule({
  id: 'portability/open-object',
  summary: 'Every object of an input schema has `additionalProperties: false`.',
  why: 'In strict mode the model writes only declared keys, so the API refuses an object that allows others.',
  remedy: 'Add "additionalProperties": false, and take a map as a list of keys and values.',
  find: (context) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      const isObject = hasType(node, 'object') || 'properties' in node;
      if (isObject && node.additionalProperties !== false) note('An object that is not closed', []);
    }),
});
