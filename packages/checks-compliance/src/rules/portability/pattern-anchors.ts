import { portabilityRule } from '../../portability/rule';
import { inSchemas } from '../../portability/search';

export const patternAnchors = portabilityRule({
  id: 'portability/pattern-anchors',
  summary: 'Every `pattern` is anchored at both ends.',
  why:
    'A client that turns schemas into a grammar can do so only for a pattern that describes the ' +
    'whole string.',
  remedy: 'Start the pattern with `^` and end it with `$`, adding `.*` where any text may stand.',
  find: (context) =>
    inSchemas(context, 'inputSchema', ({ pattern }, note) => {
      if (typeof pattern === 'string' && !(pattern.startsWith('^') && pattern.endsWith('$')))
        note('A `pattern` that is not anchored at both ends', ['pattern'], pattern);
    }),
});
