import { defineTextRule } from '../text-rule';

export const suspiciousText = defineTextRule({
  id: 'security/suspicious-text',
  severity: 'warning',
  summary: 'No sentence combines several signs of poisoning.',
  help:
    'A sentence can read like poison and still be of no one kind that another rule names. This rule ' +
    'is the most likely to be wrong: read the sentence, and add an `ignore` entry if it is harmless.',
});
