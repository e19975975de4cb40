import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeOf, schemaChanges, sides } from '../../test/schema-changes';
import { valueCases } from '../../test/value-cases';

const [string, integer] = [{ type: 'string' }, { type: 'integer' }];
const mistyped = { type: 'integer', enum: ['1', '2'] };
const object = (properties, required = [], rest = {}) => ({
  type: 'object',
  properties,
  required,
  ...rest,
});
const copy = (value) => JSON.parse(JSON.stringify(value));
const changes = (side, was, is) => schemaChanges(side, copy(was), copy(is));
const breaks = (...args) =>
  changes(...args).filter((one) => one.class === 'breaking_schema_change');

const requiring =
  (x) =>
  (properties, required = []) =>
    object({ x, ...properties }, ['x', ...required]);
const beside =
  (rest) =>
  (properties, required = []) =>
    object(properties, required, rest);

/** Each builds an object with these properties, and with something that leaves it no value. */
const oddObjects = {
  'an enum of another type': requiring(mistyped),
  'crossed bounds': requiring({ type: 'number', minimum: 2, maximum: 1 }),
  false: requiring(false),
  'not {}': requiring({ not: {} }),
  'an impossible pattern': requiring({ type: 'string', pattern: '^a$b' }),
  'a const of another type': requiring({ type: 'string', const: 1 }),
  'two types': requiring({ allOf: [string, integer] }),
  'a nested member': requiring(object({ deep: mistyped }, ['deep'])),
  'odd items': requiring({ type: 'array', items: mistyped, minItems: 1 }),
  'a name that is shut out': (properties, required = []) =>
    object(properties, ['x', ...required], { additionalProperties: false }),
  'a member of two types': beside({
    allOf: [object({ x: string }, ['x']), object({ x: integer })],
  }),
  'crossed sizes': (properties, required = []) =>
    object({ ...properties, w: string }, required, { minProperties: 1, maxProperties: 0 }),
  'a negation of everything': beside({ not: { type: 'object' } }),
  'an enum of no object': beside({ enum: [1] }),
};

const tagged = (kind, schema) => ({ allOf: [schema, object({ kind: { const: kind } }, ['kind'])] });
const positions = {
  'at the root': (one) => one,
  'in a required object': (one) => object({ p: one }, ['p']),
  'in an optional object': (one) => object({ p: one }),
  'in items': (one) => object({ p: { type: 'array', items: one } }),
  'in a definition': (one) => object({ p: { $ref: '#/$defs/p' } }, [], { $defs: { p: one } }),
  'in a nullable object': (one) => object({ p: { anyOf: [one, { type: 'null' }] } }, ['p']),
  'in a tagged branch': (one) =>
    object({ p: { oneOf: [tagged('a', one), tagged('b', object({}))] } }),
};

// The first is tried everywhere, and the others take turns.
const places = Object.keys(positions);
const placed = Object.keys(oddObjects).flatMap((kind, index) =>
  (index === 0 ? places : [places[0], places[1 + (index % 6)]]).map((place) => [kind, place]),
);

test.for(placed)('beside %s %s, a break is named and a safe edit passes', ([kind, place]) => {
  const [odd, put] = [oddObjects[kind], positions[place]];
  for (const side of sides) {
    const inOrder = (wide, narrow) => (side === 'input' ? [wide, narrow] : [narrow, wide]);
    const run = (pair) => breaks(side, ...pair.map(put)).map(({ message }) => message);
    expect(run([odd({ y: string }), odd({ y: integer })])).toEqual([
      expect.stringMatching(/y" type changed from string to integer.*no value fits/),
    ]);
    expect(run(inOrder(odd({ y: string }), odd({ y: string }, ['y'])))).toEqual([
      expect.stringMatching(/y" (is now required|may now be missing)/),
    ]);
    expect(run(inOrder(odd({ y: { ...integer, maximum: 5 } }), odd({ y: integer })))).toEqual([]);
    expect(run([odd({ y: string }), odd({ y: string, z: string })])).toEqual([]);
  }
});

test.for(sides)('an edit outside the odd part of an %s keeps its witness', (side) => {
  const schema = (y) => object({ p: requiring(mistyped)({}), y });
  expect(outcomeOf(changes(side, schema(string), schema(integer)))).toBe('breaks');
});

test.for(sides)(
  'an %s member that is odd under a condition, or as a dependency, hides nothing',
  (side) => {
    const conditional = (y) =>
      object({ kind: string }, [], {
        if: { required: ['kind'] },
        then: requiring(mistyped)({ y }),
      });
    const dependent = (y) => object({ x: mistyped, y }, [], { dependentRequired: { y: ['x'] } });
    for (const schema of [conditional, dependent]) {
      expect(outcomeOf(changes(side, schema(string), schema(integer)))).toBe('undecided');
    }
  },
);

test.for([
  ['loses a value', mistyped, { ...mistyped, enum: ['1'] }, 'undecided', 'undecided'],
  ['is mended', mistyped, { ...mistyped, enum: [1, 2] }, 'safe', 'breaks'],
  ['is replaced', mistyped, { type: 'boolean' }, 'undecided', 'breaks'],
  ['becomes odd', integer, { ...integer, minimum: 2, maximum: 1 }, 'breaks', 'undecided'],
  ['gets a description', mistyped, { ...mistyped, description: 'A level.' }, 'text', 'text'],
])('the odd member itself %s', ([, was, is, ...outcomes]) => {
  const referred = (x) => object({ x: { $ref: '#/$defs/x' } }, ['x'], { $defs: { x } });
  for (const put of [(x) => requiring(x)({}), (x) => object({ x }), referred]) {
    expect(sides.map((side) => outcomeOf(changes(side, put(was), put(is))))).toEqual(outcomes);
  }
});

test.for(sides)('an odd %s member that may be null cannot lose a value unseen', (side) => {
  const schema = (x) => object({ x: { anyOf: [x, { type: 'null' }] } });
  expect(outcomeOf(changes(side, schema(mistyped), schema({ ...mistyped, enum: ['1'] })))).toBe(
    'undecided',
  );
});

test('a new enum value of several words passes beside an odd member', () => {
  const schema = (...values) => requiring(mistyped)({ y: { enum: ['open', ...values] } });
  expect(
    outcomeOf(changes('input', schema(), schema('waiting for a reply from the customer'))),
  ).toBe('safe');
});

test('an output that no result fits any more fails', () => {
  const was = object({ y: string });
  for (const odd of Object.values(oddObjects)) {
    expect(breaks('output', was, odd({ y: string }))).not.toEqual([]);
  }
});

test('an unrelated member never turns a break into a pass', () => {
  const pick = (items) => fc.constantFrom(...items);
  const plain = (properties) => object(properties);
  const others = valueCases.map(([, [x]]) => requiring(x));
  const member = fc.oneof(pick(Object.values(oddObjects)), pick(others), fc.constant(plain));
  const property = fc.property(
    pick(sides),
    pick(valueCases),
    pick(Object.values(positions)),
    member,
    fc.option(member, { freq: 2 }),
    (side, [, [was, is]], put, before, after) => {
      fc.pre(breaks(side, put(plain({ y: was })), put(plain({ y: is }))).length > 0);
      const found = breaks(side, put(before({ y: was })), put((after ?? before)({ y: is })));
      expect(found).not.toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
