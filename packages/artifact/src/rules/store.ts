import { defineRule, listOf } from '@mcpward/model';

export const store = defineRule({
  id: 'identity/store',
  severity: 'warning',
  summary: "Nothing has changed the code in mcpward's store.",
  help:
    'mcpward starts a fetched server from its own copy, in your cache folder, and checks each file ' +
    'of it first. A copy whose code has changed is never started: it is installed again. Either the ' +
    'server rewrites its own files, or something else on this machine did.',
  owasp: 'MCP04:2025',
  needs: 'launch',
  check({ launch: { restored }, report }) {
    if (!restored) return;
    report({
      message: `The stored copy had changed, in ${listOf(restored.files, 3)}, so it was installed again.`,
      pointer: '/identity/artifact',
      remedy: `Find out what changed it. The old copy is in ${restored.keptIn}.`,
    });
  },
});
