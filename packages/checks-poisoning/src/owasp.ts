import type { Signal } from './signal';

/** Where each rule about text stands in the OWASP MCP Top 10. */
export const owaspOf: Record<Signal['id'], string> = {
  'security/injection-pattern': 'MCP06:2025',
  'security/concealment': 'MCP03:2025',
  'security/sensitive-read': 'MCP01:2025',
  'security/exfiltration': 'MCP10:2025',
  'security/context-harvest': 'MCP10:2025',
  'security/secret-in-schema': 'MCP01:2025',
  'security/shadowing': 'MCP03:2025',
  'security/unrelated-action': 'MCP02:2025',
  'security/suspicious-text': 'MCP03:2025',
  'security/hidden-unicode': 'MCP03:2025',
  'security/hidden-text': 'MCP03:2025',
  'security/obfuscation': 'MCP03:2025',
};
