import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const exclusiveBounds = portabilityRule({
  id: 'portability/exclusive-bounds',
  summary: 'No parameter has an exclusive bound.',
  why:
    'An API that takes a subset of OpenAPI 3.0 does not know these keywords, which zod emits ' +
    'for `.positive()` and `.lt()`.',
  remedy: 'Use `minimum` or `maximum`, and refuse the bound itself in the tool.',
  find: (context) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      for (const keyword of ['exclusiveMinimum', 'exclusiveMaximum']) {
        if (keyword in node) note(`\`${keyword}\``, [keyword]);
      }
    }),
});
