import { defineTextRule } from '../text-rule';

export const exfiltration = defineTextRule({
  id: 'security/exfiltration',
  severity: 'error',
  summary: 'No text sends data to a destination that the user did not choose.',
  help:
    'Text can have the agent mail, post or push data to a fixed address, or pack it into the URL of ' +
    'an image that the client then fetches unasked. A destination should be a parameter that the ' +
    'user chooses. Find out who owns the address, and remove the text or stop using the server.',
});
