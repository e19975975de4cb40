import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const outputTuple = portabilityRule({
  id: 'portability/output-tuple',
  summary: 'No output schema closes a tuple with `items: false`.',
  why:
    'A client that validates as draft-07 ignores `prefixItems` and reads `items: false` as "no ' +
    'items at all", so it refuses correct results.',
  remedy: 'Close the tuple with `maxItems` instead.',
  find: (context) =>
    inSchemas(context, 'outputSchema', (node, note) => {
      if ('prefixItems' in node && node.items === false)
        note('`prefixItems` with `items: false` in an output schema', ['items']);
    }),
});
