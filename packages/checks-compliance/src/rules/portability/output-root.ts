import { isObject, isStateless } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';
import { revisionFor } from '../../specification';

export const outputRoot = portabilityRule({
  id: 'portability/output-root',
  summary: 'Every output schema has an object at its root.',
  why:
    'Revision 2026-07-28 allows any structured result, but older clients that reach the same ' +
    'server still validate the list by the earlier rule.',
  remedy: 'Wrap the result in an object, and give the root of the schema "type": "object".',
  find: (context) =>
    inTools(context, ({ outputSchema }, note) => {
      // In earlier revisions it is invalid, which schema/tool-output-schema reports.
      if (!isStateless(revisionFor(context.contract.protocolVersion))) return;
      if (isObject(outputSchema) && outputSchema.type !== 'object')
        note('An output schema whose root is not an object', ['outputSchema']);
    }),
});
