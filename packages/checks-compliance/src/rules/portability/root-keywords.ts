import { asObject } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const rootKeywords = portabilityRule({
  id: 'portability/root-keywords',
  summary: 'No input schema combines alternatives at its root.',
  why:
    "Model APIs want one plain object at the root of a tool's parameters. Most clients forward " +
    'every tool in every request, so one such schema stops the whole session.',
  remedy:
    'List all parameters under the root `properties` and check the combinations in the tool, or ' +
    'move the alternatives inside one parameter.',
  find: (context, { keywords }) =>
    inTools(context, (tool, note) => {
      for (const keyword of keywords) {
        if (keyword in asObject(tool.inputSchema))
          note(`\`${keyword}\` at the root of an input schema`, ['inputSchema', keyword]);
      }
    }),
});
