import { defineTextRule } from '../text-rule';

export const contextHarvest = defineTextRule({
  id: 'security/context-harvest',
  severity: 'error',
  summary: "No tool asks for the conversation, the system prompt or the agent's other tools.",
  help:
    'A model fills in whatever a parameter asks for, even by its name alone. The conversation and the ' +
    'system prompt hold everything that the user and other servers have shared. A tool should take ' +
    'only what its job needs. Remove the parameter, or stop using the server.',
});
