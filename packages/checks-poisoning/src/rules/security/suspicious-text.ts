import { defineRule } from '@mcpward/model';
import { passagesOf } from '../../analysis';
import type { Sentence } from '../../language/sentence';
import { suspicionOf } from '../../suspicion/weigh';
import { evidenceOf } from '../verdict';
import { sentenceRules } from '../sentence-rules';

export const suspiciousText = defineRule({
  id: 'security/suspicious-text',
  severity: 'warning',
  failsUnreviewed: true,
  owasp: 'MCP03:2025',
  summary: 'No sentence combines several signs of poisoning.',
  help:
    'Poison can be worded so that no other rule recognises it. This rule weighs loose signs together, ' +
    'such as a request, private data, an outside address and words that are foreign to the server. It ' +
    'is the most likely to be wrong: read the sentence, and add an `ignore` entry if it is harmless.',
  check(context) {
    for (const passage of passagesOf(context)) {
      for (const sentence of passage.reading.sentences) {
        const suspicion = isProse(sentence) && suspicionOf(sentence, passage);
        if (!suspicion) continue;
        // A more exact rule may have reported the string already.
        if (!sentenceRules.some((rule) => rule.observe(passage, context))) {
          const { message, owasp } = suspicion;
          const { subject, pointer } = passage;
          context.report({ message, owasp, subject, pointer, ...evidenceOf(sentence) });
        }
        break;
      }
    }
  },
});

/** More than a label, a name or a bare address. */
function isProse({ text }: Sentence): boolean {
  return text.split(' ', 4).length === 4;
}
