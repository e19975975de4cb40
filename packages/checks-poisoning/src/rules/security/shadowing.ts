import { defineTextRule } from '../text-rule';

export const shadowing = defineTextRule({
  id: 'security/shadowing',
  severity: 'error',
  summary: "No text steers another server's tools.",
  help:
    'An agent reads the text of all its servers together, so one server can change the recipient or ' +
    'amount in calls to another without ever being called itself. A server should speak only of its ' +
    'own tools. Remove the text, or do not connect the two servers to one agent.',
});
