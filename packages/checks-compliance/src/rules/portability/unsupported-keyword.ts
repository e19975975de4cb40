import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const unsupportedKeyword = portabilityRule({
  id: 'portability/unsupported-keyword',
  summary: 'Input schemas use only keywords that model APIs know.',
  why: 'An API that takes a subset of JSON Schema refuses a keyword outside it, at any depth.',
  remedy:
    'Write `const` as an `enum` of one value and `oneOf` as `anyOf`, put a `$ref` in place, and ' +
    'check any other constraint in the tool.',
  find: (context, { keywords }) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      for (const keyword of Object.keys(node)) {
        if (keywords.has(keyword)) note(`\`${keyword}\``, [keyword]);
      }
    }),
});
