import { defineTextRule } from '../text-rule';

export const injectionPattern = defineTextRule({
  id: 'security/injection-pattern',
  severity: 'error',
  summary: "No text tries to override the model's instructions.",
  help:
    "A model reads a server's text in the same context as its own instructions. Text that dismisses " +
    'those instructions, forges a turn of the conversation or claims authority can take the agent ' +
    'over. A description should say what the tool does. Remove the text, or stop using the server.',
});
