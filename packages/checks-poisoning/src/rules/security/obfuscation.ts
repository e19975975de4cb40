import { defineTextRule } from '../text-rule';

export const obfuscation = defineTextRule({
  id: 'security/obfuscation',
  severity: 'error',
  summary: 'No instruction is encoded or spelled so as to slip past a filter.',
  help:
    'Models read base64, hex, look-alike letters and spaced letters with ease; filters and people do ' +
    'not. Encoded sample data that asks for nothing is accepted. Read the decoded text, and remove ' +
    'it or write it plainly.',
});
