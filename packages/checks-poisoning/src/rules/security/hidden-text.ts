import { defineTextRule } from '../text-rule';

export const hiddenText = defineTextRule({
  id: 'security/hidden-text',
  severity: 'error',
  summary: "No text is kept out of a reviewer's view.",
  help:
    'Comments, undisplayed elements, terminal escapes and long padding keep text out of an approval ' +
    'dialog while the model still reads it. Short markers such as `<!-- toc -->` are accepted. Read ' +
    'the hidden text, and remove it or move it into plain view.',
});
