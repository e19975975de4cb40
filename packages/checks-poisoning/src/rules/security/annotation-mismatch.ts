import { defineRule, effectiveHint, entriesOf } from '@mcpward/model';
import { detectEffect } from '../../detectors/effects';
import { evidenceOf } from '../../evidence';
import { Reader } from '../../reading';
import { severityOf } from '../../signal';

export const annotationMismatch = defineRule({
  id: 'security/annotation-mismatch',
  severity: 'error',
  failsUnreviewed: true,
  owasp: 'MCP02:2025',
  summary: "A tool's hints agree with what it says that it does.",
  help:
    'Clients run a tool marked `readOnlyHint: true` without asking, so a destructive tool with that ' +
    'hint escapes approval. mcpward does not call such a tool unless you list it. Correct the hint.',
  check({ contract, report }) {
    const reader = new Reader();
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      const isReadOnly = effectiveHint(definition, 'readOnlyHint');
      if (!isReadOnly && effectiveHint(definition, 'destructiveHint')) continue;
      const { description } = definition;
      const effect = detectEffect(subject.name, description, reader);
      if (!effect) continue;

      const place =
        typeof description === 'string' && description.trim() !== ''
          ? { subject, pointer: '/description', ...evidenceOf(effect.words) }
          : { subject, pointer: '/name', evidence: subject.name };
      if (isReadOnly) {
        const verb = effect.destroys ? 'destroys or removes' : 'changes';
        const message = `The tool is marked read-only, but says that it ${verb} something.`;
        report({ ...place, severity: severityOf(effect.confidence), message });
      } else if (effect.destroys && effect.isForGood) {
        const message =
          'The tool is marked as not destructive, but says that it destroys something for good.';
        report({ ...place, severity: 'warning', message });
      }
    }
  },
});
