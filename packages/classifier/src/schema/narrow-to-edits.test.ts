import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contractWith, sides } from '../../test/schema-changes';
import { diffContracts } from '../index';
import { narrowToEdits } from './narrow-to-edits';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const upTo = (maximum) => ({ type: 'integer', maximum });

test('keeps what is edited or required, at any depth', () => {
  const schema = (maximum) =>
    object(
      { same: upTo(1), id: upTo(1), list: { items: object({ same: upTo(1), n: upTo(maximum) }) } },
      { required: ['id'] },
    );
  expect(narrowToEdits({ before: schema(9), after: schema(5) }).schemas.after).toEqual(
    object({ id: upTo(1), list: { items: object({ n: upTo(5) }) } }, { required: ['id'] }),
  );
});

test.each([
  ['a least size', { minProperties: 2 }],
  ['a dependency', { dependentRequired: { n: ['same'] } }],
  ['a reference to a property', { $defs: { a: { $ref: '#/properties/same' } } }],
])('keeps all beside %s', (_, more) => {
  const [before, after] = [9, 5].map((most) => object({ same: upTo(1), n: upTo(most) }, more));
  expect(narrowToEdits({ before, after }).schemas).toEqual({ before, after });
});

test('changes no verdict, message or evidence', () => {
  const name = fc.constantFrom('a', 'b', 'extra');
  const { node } = fc.letrec((tie) => ({
    member: fc.oneof({ maxDepth: 2 }, fc.constantFrom(upTo(1), upTo(2), {}), tie('node')),
    node: fc.record(
      {
        type: fc.constant('object'),
        properties: fc.dictionary(name, tie('member'), { noNullPrototype: true }),
        required: fc.uniqueArray(name, { maxLength: 1 }),
        additionalProperties: fc.constantFrom(false, upTo(1)),
      },
      { requiredKeys: ['type', 'properties'], noNullPrototype: true },
    ),
  }));
  fc.assert(
    fc.property(
      node,
      name,
      fc.option(node),
      fc.constantFrom(...sides),
      (before, edited, member, side) => {
        const { [edited]: _, ...others } = before.properties;
        const after = { ...before, properties: member ? { ...others, [edited]: member } : others };
        const changes = (more) =>
          diffContracts(
            contractWith(side, { ...before, ...more }),
            contractWith(side, { ...after, ...more }),
          ).map(({ witness, ...change }) => ({
            ...change,
            ...(/Schema$/.test(change.pointer) && { before: 0, after: 0 }),
            hasWitness: witness !== undefined,
          }));
        // A size limit that no value reaches keeps the schema whole.
        expect(changes({})).toEqual(changes({ maxProperties: 99 }));
      },
    ),
    { seed: 21, numRuns: 150 },
  );
});
