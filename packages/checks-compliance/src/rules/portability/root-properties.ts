import { asObject } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const rootProperties = portabilityRule({
  id: 'portability/root-properties',
  summary: 'Every input schema has `properties`, even if it is empty.',
  why:
    'MCP lets a tool without parameters leave `properties` out, but some model APIs insist on ' +
    'it.',
  remedy: 'Add "properties": {} to the root of the schema.',
  find: (context) =>
    inTools(context, (tool, note) => {
      const { type, properties } = asObject(tool.inputSchema);
      if (type === 'object' && properties === undefined)
        note('An input schema without `properties`', ['inputSchema']);
    }),
});
