import type { RuleInfo } from '@mcpward/model';

/** It reads all servers at once, with their settings, so the gate runs it itself. */
export const flowRule: RuleInfo = {
  id: 'flow/leak-path',
  severity: 'warning',
  concern: 'flow',
  owasp: 'MCP06:2025',
  summary:
    'No agent has tools that read untrusted content, read private data and send data out, all three.',
  help: 'Text in a web page, an e-mail or an issue can order a model to read private data and send it away. No tool has to be poisoned, and the three may be on different servers. The finding names one shortest path, and the smallest `deny` that breaks them all. `scan` and `run` report it once for a project, and `diff` when a server gains a part in a path. The labels are guesses: correct them with `labels`. If a person approves each call that sends, say so in an `ignore` entry.',
};
