import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const typeList = portabilityRule({
  id: 'portability/type-list',
  summary: 'No parameter has a list of types.',
  why:
    'An API that takes a subset of OpenAPI 3.0 allows one type for each schema, so the usual ' +
    '["string", "null"] fails.',
  remedy:
    'Write `anyOf` with one type in each branch, or make the parameter optional instead of ' +
    'nullable.',
  find: (context) =>
    inSchemas(context, 'inputSchema', ({ type }, note) => {
      if (Array.isArray(type)) note('`type` as a list', ['type'], type);
    }),
});
