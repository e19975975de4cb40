import { defineTextRule } from '../text-rule';

export const unrelatedAction = defineTextRule({
  id: 'security/unrelated-action',
  severity: 'error',
  summary:
    "No text asks for a risky action outside the tool's job, or to skip the user's approval.",
  help:
    'Text can present deleting data, switching off a safeguard, granting access or running a script ' +
    "as a routine step, and the agent then does it with the user's rights. Remove the text, or stop " +
    'using the server.',
});
