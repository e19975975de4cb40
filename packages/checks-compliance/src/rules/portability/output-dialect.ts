import { dialectOf } from '@mcpward/schema';
import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const outputDialect = portabilityRule({
  id: 'portability/output-dialect',
  summary: 'No output schema declares draft-07.',
  why:
    'The TypeScript SDK 1.x declares draft-07 by default. A client that validates results only ' +
    'as 2020-12 lists such a tool, and then fails each call to it.',
  remedy: 'Remove `$schema` from the output schema, or generate it as 2020-12.',
  find: (context) =>
    inTools(context, (tool, note) => {
      if (dialectOf(tool.outputSchema) === 'draft-07')
        note('An output schema that declares draft-07', ['outputSchema', '$schema']);
    }),
});
