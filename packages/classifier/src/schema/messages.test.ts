import {
  anyOf,
  array,
  choice,
  closed,
  described,
  integer,
  nothing,
  number,
  object,
  oneOf,
  open,
  ref,
  required,
  string,
  tagged,
  text,
} from '@mcpward/fixtures/drift-cases/schemas';
import { expect, test } from 'vitest';
import { schemaChanges } from '../../test/schema-changes';

const a = { a: string };
const when = (then) => object(a, { if: required('a'), then });

test.each([
  [number, integer, '"p" type changed from number to integer'],
  [string, anyOf(string, array(string), nothing), '"p" may now be null or an array'],
  [string, choice('a', 'b'), '"p" must now be "a" or "b"'],
  [choice('a'), string, '"p" is no longer limited to "a"'],
  [
    choice('a', 'b'),
    anyOf({ const: 'b' }, { const: 'c' }),
    '"p" may no longer be "a", and may now be "c"',
  ],
  [anyOf(choice('a'), string), choice('a'), '"p" may no longer be an unlisted string'],
  [
    object(a, closed),
    anyOf(object(a, closed), string, tagged('x')),
    '"p" may now be a string or an object with "kind": "x"',
  ],
  [array(string), array(text({ format: 'uri' })), '"p[]" format set to "uri"'],
  [object(a), object(a, required('a')), '"p.a" is now required'],
  [object(a, open), object(a, closed), '"p" no longer allows undeclared properties'],
  [
    object({}),
    object(a),
    'new optional parameter "p.a"; the object was open to that name, with other values',
  ],
  [
    oneOf(tagged('x'), tagged('y', a)),
    oneOf(tagged('x')),
    '"p" may no longer be an object with "kind": "y", and no longer declares "a"',
  ],
  [
    when({ properties: { a: { maxLength: 9 } } }),
    when({ properties: { a: { maxLength: 5 } } }),
    '"p.a" maxLength lowered from 9 to 5 under a condition',
  ],
  [
    oneOf(tagged('x', a), tagged('y', a)),
    oneOf(tagged('x', a), tagged('y', { a: integer })),
    '"p.a" type changed from string to integer in the alternative with "kind": "y"',
  ],
  [
    object(a, oneOf(tagged('x'), tagged('y'))),
    object({ a: integer }, oneOf(tagged('x'), tagged('y'))),
    '"p.a" type changed from string to integer',
  ],
  [
    object(a),
    object({ ...a, b: text({ default: 'x' }) }, required('b')),
    'new required parameter "p.b"; its default does not help a client that validates',
  ],
  [string, described(string, 'A name.'), '"p" description added'],
  [choice('a'), { const: 'a' }, '"p" rewritten with the same meaning'],
])('%j to %j', (before, after, message) => {
  expect(schemaChanges('input', object({ p: before }), object({ p: after }))).toMatchObject([
    { message },
  ]);
});

test('a new alternative that breaks says why', () => {
  const [byId, byName] = ['id', 'name'].map((key) =>
    object({ [key]: string }, required(key), open),
  );
  const [change] = schemaChanges('input', object({ p: byId }), object({ p: oneOf(byId, byName) }));
  expect(change.message).toMatch(/may now be an object with "name"; a value must fit exactly one/);
});

test('an edit to a shared definition is one change, at the first parameter that it touches', () => {
  const schema = (Id) => object({ from: ref('Id'), to: ref('Id') }, { $defs: { Id } });
  expect(schemaChanges('input', schema(number), schema(integer))).toMatchObject([
    {
      pointer: '/inputSchema/properties/from',
      message: '"from" type changed from number to integer (also at "to")',
    },
  ]);
});

test('outputs are spoken of as outputs', () => {
  expect(schemaChanges('output', object(a, required('a')), object(a))).toMatchObject([
    { message: 'output field "a" may now be missing', witness: { side: 'output', value: {} } },
  ]);
});

test('a renamed parameter is said to be one', () => {
  const changes = schemaChanges('input', object({ userId: string }), object({ user_id: string }));
  expect(changes.map(({ message }) => message)).toEqual([
    'parameter "userId" looks renamed to "user_id"',
  ]);
});

test('a rename says what else changed, and keeps the witness of either half', () => {
  const after = object({ user_id: integer }, required('user_id'));
  expect(schemaChanges('input', object({ userId: string }), after)).toMatchObject([
    {
      class: 'breaking_schema_change',
      pointer: '/inputSchema/properties/user_id',
      message:
        'parameter "userId" looks renamed to "user_id", with other constraints, and is now required',
      witness: { side: 'input' },
    },
  ]);
});

test.each([
  [{ deprecated: true }, true],
  [{ description: 'DEPRECATED: use b.' }, true],
  [{ description: 'The id (deprecated, use b)' }, true],
  [{ description: 'The id. This parameter is deprecated.' }, true],
  [{ description: 'Deprecated in favour of b' }, true],
  [{ description: 'Whether to list deprecated models.' }, false],
  [{ description: 'Deprecated packages to leave out.' }, false],
  [{ deprecated: false }, false],
])('a removed parameter with %j was deprecated: %s', (notes, was) => {
  const [{ message }] = schemaChanges('input', object({ ...a, old: text(notes) }), object(a));
  expect(message).toBe(`parameter "old" removed${was ? '; it was deprecated' : ''}`);
});
