import { asObject, defaultHints, entriesOf, toPointer } from '@mcpward/model';
import { contractRequirement } from '../../requirement';
import { flag, mismatches, text } from '../../shape';

const hints = Object.keys(defaultHints);
const shape = {
  annotations: { title: text, ...Object.fromEntries(hints.map((hint) => [hint, flag])) },
};

const stemOf = (key: string): string => key.toLowerCase().replace(/[_-]|hint$/g, '');
const hintsByStem = new Map(hints.map((hint) => [stemOf(hint), hint]));

export const toolAnnotations = contractRequirement({
  id: 'schema/tool-annotations',
  level: 'MUST',
  page: 'server/tools',
  summary: 'Tool hints are booleans, spelt as clients read them, and agree with each other.',
  help:
    'Clients use the hints to decide when to ask the user first. A hint that is not true or false ' +
    'makes the official clients reject the whole list. A misspelt one, such as `readOnly`, is ' +
    'ignored, and a tool that is both read-only and destructive is treated as read-only: both are ' +
    'warnings. Use `readOnlyHint`, `destructiveHint`, `idempotentHint` and `openWorldHint`.',
  check({ contract, fault }) {
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      for (const mismatch of mismatches(definition, shape)) fault({ subject, ...mismatch });

      const annotations = asObject(definition.annotations);
      const warn = (key: string, message: string): void => {
        const pointer = toPointer(['annotations', key]);
        fault({ subject, pointer, severity: 'warning', message, sent: annotations });
      };
      for (const key of Object.keys(annotations)) {
        const meant = hintsByStem.get(stemOf(key));
        if (meant && !(meant in annotations))
          warn(key, `Clients read \`${meant}\`, not \`${key}\`.`);
      }
      if (annotations.readOnlyHint === true && annotations.destructiveHint === true) {
        warn('destructiveHint', 'The tool claims to be both read-only and destructive.');
      }
    }
  },
});
