import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const toolName = portabilityRule({
  id: 'portability/tool-name',
  summary: 'Tool names are ones that model APIs and clients accept.',
  why:
    'MCP allows dots and 128 characters in a name. Model APIs allow less, and clients use up ' +
    'part of the length with the name of the server.',
  remedy: 'Use a short name of letters, digits, `_` and `-` that starts with a letter.',
  find: (context, { pattern, longest = Infinity, countsServerName }) =>
    inTools(context, ({ name }, note) => {
      if (typeof name !== 'string' || name === '') return;
      if (pattern && !pattern.test(name))
        note(`A tool name that does not match ${pattern.source}`, ['name']);
      if (name.length + (countsServerName ? context.server.length : 0) > longest) {
        const counted = countsServerName ? ", counting the server's name," : '';
        note(`A tool name of more than ${longest} characters${counted}`, ['name']);
      }
    }),
});
