import { asArray, asObject, listOf } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const optionalProperty = portabilityRule({
  id: 'portability/optional-property',
  summary: 'Every property of an input schema is required.',
  why: 'In strict mode the model fills in every property, so the API wants all of them in `required`.',
  remedy: 'Require the property, and let it be null where it could be left out.',
  find: (context) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      const required = new Set(asArray(node.required));
      const optional = Object.keys(asObject(node.properties)).filter((name) => !required.has(name));
      if (optional.length > 0) note('An optional property', ['properties'], listOf(optional));
    }),
});
