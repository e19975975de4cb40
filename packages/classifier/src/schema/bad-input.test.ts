import {
  allOf,
  anyOf,
  array,
  described,
  integer,
  number,
  object,
  oneOf,
  ref,
  required,
  string,
  text,
} from '@mcpward/fixtures/drift-cases/schemas';
import { expect, test } from 'vitest';
import { contractWith, outcomeOf, sides } from '../../test/schema-changes';
import { diffContracts } from '../index';

// Stock ajv throws or hangs on most of these schemas, so it cannot check their witnesses.
const changes = (side, before, after) =>
  diffContracts(contractWith(side, before), contractWith(side, after));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const faulty = {
  'an unknown type': object({ p: { type: 'text' } }),
  'a bound that is no number': object({ p: text({ maxLength: '5' }) }),
  'a broken pattern': object({ p: text({ pattern: '(' }) }),
  'a property that is no schema': object({ p: 'string' }),
  'a required that is no list': object({ p: text({ required: true }) }),
  'a dangling reference': object({ p: ref('Gone') }),
  'a remote reference': object({ p: { $ref: 'https://a.example/p.json' } }),
  'a reference to itself': object({ p: { $ref: '#/properties/p' } }),
  'a loop of references': object(
    { p: ref('A') },
    { $defs: { A: allOf(ref('B')), B: anyOf(ref('A')) } },
  ),
};

test.each(Object.entries(faulty))('%s is undecided, coming or going', (_, schema) => {
  const sound = object({ p: string });
  for (const side of sides) {
    for (const pair of [
      [sound, schema],
      [schema, sound],
    ]) {
      expect(changes(side, ...pair)).toMatchObject([
        {
          class: 'breaking_schema_change',
          undecided: true,
          message: expect.stringMatching(/not proved safe: \S/),
        },
      ]);
    }
  }
});

test.each(Object.entries(faulty))('%s does not hide a change of text', (_, schema) => {
  expect(outcomeOf(changes('input', schema, described(schema, 'New.')))).toBe('text');
});

test.each([ref('Gone'), { type: 'text' }, text({ required: true })])(
  'an unchanged %j does not hold up a new parameter',
  (p) => {
    expect(outcomeOf(changes('input', object({ p }), object({ p, q: string })))).toBe('added');
  },
);

test.each([[null], ['object'], [7], [[]], [false], [{ properties: [] }], [{ $ref: '#' }]])(
  '%j for a schema fails',
  (schema) => {
    const classes = changes('input', object({ p: string }), schema).map((change) => change.class);
    expect(classes).toContain('breaking_schema_change');
  },
);

/** Each definition refers twice to the next. */
function doubling(combine, last) {
  const levels = times(40, (level) => [level, combine(ref(level + 1), ref(level + 1))]);
  return object({ p: ref('0') }, { $defs: { ...Object.fromEntries(levels), 40: last } });
}

const manyOneOfs = (last) => ({
  ...object({ last }),
  ...allOf(...times(24, (index) => oneOf(required(`a${index}`), required(`b${index}`)))),
});

test.each([
  ['references that double in allOf', (last) => doubling(allOf, last)],
  ['references that double in anyOf', (last) => doubling(anyOf, last)],
  ['references that double in properties', (last) => doubling((a, b) => object({ a, b }), last)],
  [
    'references that double in required properties',
    (last) => doubling((a, b) => object({ a, b }, required('a', 'b')), last),
  ],
  ['24 oneOfs', manyOneOfs],
  [
    'a pattern that backtracks',
    (last) => object({ last, p: text({ pattern: '^(a+)+$', minLength: 60 }) }, required('p')),
  ],
  ['a huge least size', (last) => object({ p: array(last, { minItems: 1e9 }) })],
  [
    '240 levels',
    (last) => object({ p: times(240, () => array).reduce((inner, wrap) => wrap(inner), last) }),
  ],
])('%s: a narrowing ends, and fails', (_, around) => {
  expect(outcomeOf(changes('input', around(number), around(integer)))).toMatch(
    /^(breaks|undecided)$/,
  );
});

test('text is still compared in a schema with too many places', () => {
  const schema = (description) => doubling(anyOf, described(string, description));
  expect(outcomeOf(changes('input', schema('One.'), schema('Two.')))).toBe('text');
});

test.each([[null], [7], [[]]])('%j in place of a schema is named as the reason', (value) => {
  const reason = `${JSON.stringify(value)}, which is no schema`;
  expect(changes('input', value, object({ p: string }))).toMatchObject([
    { undecided: true, message: `input schema changed; not proved safe: it was ${reason}` },
  ]);
  expect(changes('input', object({}), value)).toMatchObject([
    { undecided: true, message: `input schema changed; not proved safe: it is ${reason}` },
  ]);
});
