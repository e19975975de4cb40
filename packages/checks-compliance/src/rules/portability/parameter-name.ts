import { asObject } from '@mcpward/model';
import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const parameterName = portabilityRule({
  id: 'portability/parameter-name',
  summary: 'Parameter names are ones that model APIs accept.',
  why:
    'JSON allows any key, but a name such as `filter[id]` or `$top`, often taken over from a ' +
    'REST API, is refused as a top-level parameter.',
  remedy:
    'Rename the parameter to at most 64 letters, digits and `_`, starting with a letter, and ' +
    'translate it inside the tool.',
  find: (context, { pattern }) =>
    inTools(context, (tool, note) => {
      for (const name of Object.keys(asObject(asObject(tool.inputSchema).properties))) {
        if (!pattern.test(name))
          note(
            `A parameter name that does not match ${pattern.source}`,
            ['inputSchema', 'properties', name],
            name,
          );
      }
    }),
});
