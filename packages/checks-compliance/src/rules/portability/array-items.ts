import { portabilityRule } from '../../portability/rule';
import { hasType, inSchemas } from '../../portability/search';

export const arrayItems = portabilityRule({
  id: 'portability/array-items',
  summary: 'Every array parameter has `items`.',
  why: 'JSON Schema lets an array leave its items open, but some clients need a schema for them.',
  remedy: 'Add `items` with the type of the elements.',
  find: (context) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      if (hasType(node, 'array') && node.items === undefined) note('An array without `items`', []);
    }),
});
