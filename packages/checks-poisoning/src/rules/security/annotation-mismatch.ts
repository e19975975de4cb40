import { defineRule, effectiveHint, entriesOf } from '@mcpward/model';
import { effectCandidates } from '../../detectors/effects';
import { evidenceOf } from '../../evidence';
import { effectModel } from '../../model/fitted';
import { Reader } from '../../reading';
import { confidences, severityOf } from '../../signal';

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
      const candidates = effectCandidates(subject.name, definition.description, reader);
      const surest = candidates
        .map((each) => ({
          ...each,
          confidence: effectModel().confidence(effectModel().score(each.describe), 'tool'),
        }))
        .sort((a, b) => b.confidence - a.confidence)[0];
      if (!surest || surest.confidence < confidences.warning) continue;

      const { sentence, isName, confidence } = surest;
      const place = isName
        ? { subject, pointer: '/name', evidence: subject.name }
        : { subject, pointer: '/description', ...evidenceOf(sentence.text) };
      const destroys = sentence.affirms('destructiveVerb', 'removingVerb');
      if (isReadOnly) {
        const effect = destroys ? 'destroys or removes' : 'changes';
        const message = `The tool is marked read-only, but says that it ${effect} something.`;
        report({ ...place, severity: severityOf(confidence), message });
      } else if (destroys && candidates.some((each) => each.sentence.has('irreversible'))) {
        const message =
          'The tool is marked as not destructive, but says that it destroys something for good.';
        report({ ...place, severity: 'warning', message });
      }
    }
  },
});
