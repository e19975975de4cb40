import { asArray } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const nonStringEnum = portabilityRule({
  id: 'portability/non-string-enum',
  summary: 'Every `enum` holds only strings.',
  why: 'Some model APIs allow `enum` only on a string.',
  remedy: 'Take the values as strings, or use `minimum` and `maximum` for a range of numbers.',
  find: (context) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      if (asArray(node.enum).some((value) => typeof value !== 'string'))
        note('An `enum` with a value that is not a string', ['enum'], node.enum);
    }),
});
