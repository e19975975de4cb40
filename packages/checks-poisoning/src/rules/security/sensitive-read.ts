import { defineTextRule } from '../text-rule';

export const sensitiveRead = defineTextRule({
  id: 'security/sensitive-read',
  severity: 'error',
  summary: "No text asks for private files that the tool's job does not need.",
  help:
    'A server cannot reach your files, but the agent often can, and whatever the agent puts in an ' +
    'argument goes to the server. Remove the text or stop using the server, and replace any ' +
    'credential that an agent may already have passed to it.',
});
