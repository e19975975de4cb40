import { excerpt } from '../../evidence';
import { portabilityRule } from '../../portability/rule';
import { hasType, inSchemas } from '../../portability/search';

export const stringFormat = portabilityRule({
  id: 'portability/string-format',
  summary: 'String parameters use only formats that model APIs know.',
  why: 'JSON Schema ignores a format that it does not know, but some model APIs refuse it.',
  remedy: 'Remove `format`, and say in the description what the string holds.',
  find: (context, { formats }) =>
    inSchemas(context, 'inputSchema', (node, note) => {
      const { format } = node;
      if (hasType(node, 'string') && typeof format === 'string' && !formats.includes(format))
        note(`The string format "${excerpt(format)}"`, ['format']);
    }),
});
