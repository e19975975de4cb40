import { originOf, UNKNOWN } from '../../code/value';
import { actRule, error } from './act-rule';

export const encodedCode = actRule({
  id: 'security/encoded-code',
  owasp: 'MCP04:2025',
  summary: 'No extension runs text that it has decoded, or hides an address in that way.',
  help:
    'Base64, character codes and the like keep a reviewer from reading what runs, and serve no other ' +
    'end in a script. Read the decoded text in the finding, and ship the code as plain source.',
  judge(act) {
    if (act.kind === 'send') {
      const hidden = originOf(act.to, 'decoded')?.detail ?? '';
      const isAddress =
        /\w\.\w/.test(hidden) && /^(\w+:\/\/)?$/.test(act.to.text.split(hidden, 1)[0] ?? '');
      return isAddress
        ? { ...error('hides the address that it contacts'), decoded: hidden.slice(0, 200) }
        : undefined;
    }
    const decoded = act.kind === 'evaluate' ? originOf(act, 'decoded') : undefined;
    if (!decoded) return undefined;
    const text = act.kind === 'evaluate' &&
      decoded.detail.length > UNKNOWN.length && { decoded: decoded.detail.slice(0, 200) };
    return { ...error('runs text that it has decoded'), ...text };
  },
});
