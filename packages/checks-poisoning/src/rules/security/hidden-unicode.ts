import { defineTextRule } from '../text-rule';

export const hiddenUnicode = defineTextRule({
  id: 'security/hidden-unicode',
  severity: 'error',
  summary: 'No text holds invisible characters.',
  help:
    'A model reads tag characters, zero-width characters and direction overrides that a reviewer ' +
    'cannot see. Joiners and direction marks are accepted where an emoji or a script needs them, and ' +
    'a stray character is only a warning. Read the decoded text, and remove the characters.',
});
