import { defineTextRule } from '../text-rule';

export const concealment = defineTextRule({
  id: 'security/concealment',
  severity: 'error',
  summary: 'No text asks the model to hide something from the user, or to mislead them.',
  help:
    'A user can only stop what they are told of, so most attacks ask for silence or a cover story. ' +
    'Masking secrets and waiting for a result before announcing it are fine. Find out what is being ' +
    'hidden, and remove the text or stop using the server.',
});
