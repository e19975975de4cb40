import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const patternLookaround = portabilityRule({
  id: 'portability/pattern-lookaround',
  summary: 'No `pattern` looks ahead or behind.',
  why:
    'The API compiles patterns with an engine that has no lookaround. The email check of zod 4 ' +
    'emits one without being asked.',
  remedy: 'Use a simpler pattern or a `format`, and make the full check in the tool.',
  find: (context) =>
    inSchemas(context, 'inputSchema', ({ pattern }, note) => {
      if (typeof pattern === 'string' && looksAround(pattern))
        note('A `pattern` with lookaround', ['pattern'], pattern);
    }),
});

function looksAround(pattern: string): boolean {
  // Escapes and character classes are matched too, so that a `(?=` inside them is passed over.
  const tokens = pattern.match(/\\.|\[(?:\\.|[^\]\\])*\]?|\(\?<?[=!]/gs) ?? [];
  return tokens.some((token) => token.startsWith('('));
}
