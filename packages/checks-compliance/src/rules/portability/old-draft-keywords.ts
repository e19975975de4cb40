import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const oldDraftKeywords = portabilityRule({
  id: 'portability/old-draft-keywords',
  summary: 'Input schemas use no form that JSON Schema 2020-12 has dropped.',
  why:
    'The API validates parameters as 2020-12 whatever `$schema` says, so the tuples of draft-07 ' +
    'and the boolean bounds of draft-04 and OpenAPI 3.0 fail.',
  remedy:
    'Write a tuple with `prefixItems`, and give `exclusiveMinimum` or `exclusiveMaximum` the ' +
    'bound itself.',
  find: (context) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      if (Array.isArray(node.items)) note('`items` as a list', ['items']);
      for (const keyword of ['exclusiveMinimum', 'exclusiveMaximum']) {
        if (typeof node[keyword] === 'boolean') note(`A boolean \`${keyword}\``, [keyword]);
      }
    }),
});
