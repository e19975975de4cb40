import { expect, test } from 'vitest';
import { string } from '../../test/tables';
import { confirmerFor } from './confirm';

const wide = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`p${at}`, string()]));

test.each([
  ['3,000 properties', { properties: wide }, {}, { p2999: 1 }],
  ['a draft-04 id', string({ id: 'name' }), 'a', 1],
  ['$async', string({ $async: true }), 'a', 1],
  ['nullable with no type', { nullable: true, minimum: 1 }, null, 0],
  ['an empty enum', { items: { enum: [] } }, [], [0]],
  ['an escape from the older syntax', { pattern: '^\\_$' }, '_', 'a'],
])('%s, which stock ajv cannot take, gets a verdict', (_, schema, valid, invalid) => {
  expect([valid, invalid].map(confirmerFor(schema))).toEqual([true, false]);
});

test('schemas that share their compiled code keep their own limits and patterns', () => {
  const [short, long, digits] = [{ maxLength: 1 }, { maxLength: 3 }, { pattern: '^\\d' }].map(
    (keywords) => confirmerFor({ properties: { a: string(keywords) } }),
  );
  expect([short, long, digits, short].map((accepts) => accepts({ a: 'ab' }))).toEqual([
    false,
    true,
    false,
    false,
  ]);
  expect(confirmerFor({ const: { $data: '/value' } })(1)).toBe(false);
});
