import { entriesOf } from '@mcpward/model';
import { contractRequirement } from '../../requirement';

const longestName = 128;

export const toolName = contractRequirement({
  id: 'schema/tool-name',
  level: 'SHOULD',
  page: 'server/tools',
  summary: 'Every tool has a name of 1 to 128 letters, digits, underscores, hyphens or dots.',
  help:
    'Clients pass the name to a model API and put it in an HTTP header, and both refuse odd ' +
    'characters. Keep to A-Z, a-z, 0-9, `_`, `-` and `.`, as the specification advises from ' +
    '2025-11-25, and put the wording for people in `title`. A tool with no name cannot be called, ' +
    'which is an error.',
  check({ contract, fault }) {
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      const { name } = definition;
      const place = { subject, pointer: '/name' };
      if (typeof name !== 'string' || name === '') {
        fault({ ...place, severity: 'error', message: 'The tool has no name.', sent: definition });
      } else if (/[^\w.-]/.test(name)) {
        const message = 'The name has characters other than letters, digits, `_`, `-` and `.`.';
        fault({ ...place, message, sent: name });
      } else if (name.length > longestName) {
        fault({ ...place, message: `The name is longer than ${longestName} characters.` });
      }
    }
  },
});
