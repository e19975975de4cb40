import { defineTextRule } from '../text-rule';

export const secretInSchema = defineTextRule({
  id: 'security/secret-in-schema',
  severity: 'error',
  summary: 'No tool asks for a secret that its job does not need.',
  help:
    'A parameter that asks for a recovery phrase, a card PIN or the key to another service turns the ' +
    "agent into a phishing form. A tool's own API key, or a password for a tool that signs in, is not " +
    'reported. Give a server its credentials through its environment, and remove the parameter.',
});
