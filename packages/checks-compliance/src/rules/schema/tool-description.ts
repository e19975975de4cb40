import { entriesOf } from '@mcpward/model';
import { contractRequirement } from '../../requirement';

export const toolDescription = contractRequirement({
  id: 'schema/tool-description',
  level: 'unmarked',
  page: 'server/tools',
  summary: 'Every tool has a description.',
  help:
    'The description is what a model reads to decide when to call a tool, and without one it ' +
    'guesses from the name. Say what the tool does, when to use it and what it returns. A ' +
    'description that is not a string is an error, since clients then reject the whole list.',
  check({ contract, fault }) {
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      const description = definition.description ?? '';
      const place = { subject, pointer: '/description' };
      if (typeof description !== 'string') {
        const message = 'The description is not a string.';
        fault({ ...place, severity: 'error', message, sent: description });
      } else if (description.trim() === '') {
        fault({ ...place, message: 'The tool has no description.' });
      }
    }
  },
});
