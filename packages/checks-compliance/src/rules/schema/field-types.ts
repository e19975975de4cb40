import { contractLists, entriesOf } from '@mcpward/model';
import { contractRequirement } from '../../requirement';
import { mismatches } from '../../shape';
import { definitionShapes } from '../../shapes';

export const fieldTypes = contractRequirement({
  id: 'schema/field-types',
  level: 'MUST',
  page: 'server/tools',
  summary: 'Tools, prompts and resources have their required fields, each of the right type.',
  help:
    'Clients validate a list as a whole, so one entry with a missing or mistyped field costs them ' +
    'all of it. Correct the field that the finding names. `null` in an optional field is a ' +
    'warning, since only some clients reject it: have your serialiser leave empty fields out.',
  check({ contract, fault }) {
    for (const { kind, capability } of contractLists) {
      for (const { subject, definition } of entriesOf(contract, kind)) {
        for (const mismatch of mismatches(definition, definitionShapes[kind])) {
          fault({ subject, page: `server/${capability}`, ...mismatch });
        }
      }
    }
  },
});
