import { contractLists, entriesOf } from '@mcpward/model';
import { contractRequirement } from '../../requirement';

export const uniqueNames = contractRequirement({
  id: 'schema/unique-names',
  level: 'SHOULD',
  severity: 'error',
  page: 'server/tools',
  summary: 'No two tools, prompts or resources share a name.',
  help:
    'A call names its tool and nothing else, so with two of one name a user can approve one ' +
    'definition while the other runs, and model APIs refuse the whole request. Rename one, or stop ' +
    'registering it twice. A repeated prompt, resource or template is a warning.',
  check({ contract, fault }) {
    for (const { kind, key, capability } of contractLists) {
      const seen = new Set<string>();
      for (const { subject, definition } of entriesOf(contract, kind)) {
        if (typeof definition[key] !== 'string') continue;
        if (seen.has(subject.name)) {
          fault({
            subject,
            pointer: `/${key}`,
            severity: kind === 'tool' ? 'error' : 'warning',
            page: `server/${capability}`,
            message: `More than one entry of the list has this \`${key}\`.`,
          });
        }
        seen.add(subject.name);
      }
    }
  },
});
