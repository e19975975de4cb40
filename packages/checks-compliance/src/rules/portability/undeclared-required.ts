import { asArray, asObject } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const undeclaredRequired = portabilityRule({
  id: 'portability/undeclared-required',
  summary: '`required` names only properties that are declared beside it.',
  why:
    'JSON Schema can require a property that it does not describe, but some model APIs refuse ' +
    'that. It is often left over from a renamed parameter.',
  remedy: 'Declare the property under `properties`, or take it out of `required`.',
  find: (context) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      for (const [index, name] of asArray(node.required).entries()) {
        if (typeof name === 'string' && !Object.hasOwn(asObject(node.properties), name))
          note('A required property that is not declared', ['required', index], name);
      }
    }),
});
