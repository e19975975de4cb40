import { entriesOf, toPointer } from '@mcpward/model';
import { contradictionsIn, type Contradiction } from '@mcpward/schema';
import { contractRequirement } from '../../requirement';

const outcomes = {
  inputSchema: 'no call is valid',
  outputSchema: 'no result is valid',
};

export const satisfiable = contractRequirement({
  id: 'schema/satisfiable',
  level: 'unmarked',
  page: 'server/tools',
  summary: 'Some value fits every schema, and every part of one.',
  help:
    'A schema can be well formed and still accept nothing, as when an `enum` of strings has the ' +
    'type "integer", a minimum is above its maximum, or a required property is shut out. Whoever ' +
    'validates then refuses every value. Correct the keyword that is wrong. To forbid an optional ' +
    'property on purpose, write `false` or `{"not": {}}`.',
  check({ contract, fault }) {
    for (const { subject, definition } of entriesOf(contract, 'tool')) {
      for (const [member, outcome] of Object.entries(outcomes)) {
        for (const contradiction of contradictionsIn(definition[member])) {
          const { path, schema, isFatal } = contradiction;
          fault({
            subject,
            pointer: toPointer([member, ...path]),
            message: `${describe(member, contradiction)}${isFatal ? `, so ${outcome}` : ''}.`,
            sent: schema,
          });
        }
      }
    }
  },
});

function describe(member: string, { path, required }: Contradiction): string {
  const part = `\`${[member, ...path].join('.')}\``;
  return required === undefined
    ? `No value fits ${part}`
    : `${part} requires "${required}" and allows it no value`;
}
