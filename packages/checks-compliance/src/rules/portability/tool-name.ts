import { portabilityRule } from '../../portability/rule';
import { inTools } from '../../portability/search';

export const toolName = portabilityRule({
  id: 'portability/tool-name',
  summary: 'Tool names are ones that model APIs and clients accept.',
  why:
    'MCP allows dots and 128 characters in a name. Model APIs allow less, and clients use up ' +
    'part of the length with the name of the server.',
  remedy: 'Use a short name of letters, digits, `_` and `-` that starts with a letter.',
  find(context, { pattern, longest = Infinity, prefix = '' }) {
    // A saved contract goes by the path of its file, which is no name in a client's config.
    const [server = ''] = /^[\w-]+(?= |$)/.exec(context.server) ?? [];
    const room = longest - prefix.replace('<server>', server).length;
    const counted = prefix && `, counting the prefix \`${prefix}\`,`;
    return inTools(context, ({ name }, note) => {
      if (typeof name !== 'string' || name === '') return;
      if (pattern && !pattern.test(name))
        note(`A tool name that does not match ${pattern.source}`, ['name']);
      if (name.length > room)
        note(`A tool name of more than ${longest} characters${counted}`, ['name']);
    });
  },
});
