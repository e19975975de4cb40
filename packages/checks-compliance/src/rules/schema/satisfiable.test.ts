import { expect, test } from 'vitest';
import { satisfiable } from './satisfiable';

const odd = { type: 'integer', enum: ['1', '2'] };
const object = (properties, required = [], rest = {}) => ({
  type: 'object',
  properties,
  required,
  ...rest,
});

async function findings(schema, member = 'inputSchema') {
  const found = [];
  await satisfiable.check({
    contract: { tools: [{ name: 'find', [member]: schema }] },
    report: ({ pointer, message }) => found.push(`${pointer} ${message}`),
  });
  return found;
}

test.for([
  odd,
  { type: 'number', minimum: 2, maximum: 1 },
  { type: 'integer', exclusiveMinimum: 1, exclusiveMaximum: 2 },
  { type: 'string', pattern: '^a$b' },
  { type: 'string', const: 1 },
  { enum: [] },
  { allOf: [{ type: 'string' }, { type: 'integer' }] },
  { type: 'string', anyOf: [{ type: 'integer' }] },
  { type: 'array', items: false, minItems: 1 },
])('blames %j, required or not', async (x) => {
  const blame = '/inputSchema/properties/x No value fits `inputSchema.properties.x`';
  expect(await findings(object({ x }, ['x']))).toEqual([`${blame}, so no call is valid.`]);
  expect(await findings(object({ x }))).toEqual([`${blame}.`]);
});

test.for([
  object({ x: false }, ['x']),
  object({ x: { not: {} } }, ['x']),
  object({}, ['x'], { additionalProperties: false }),
])('names the property that %j requires and rules out', async (schema) => {
  expect(await findings(schema, 'outputSchema')).toEqual([
    '/outputSchema `outputSchema` requires "x" and allows it no value, so no result is valid.',
  ]);
});

test('blames a shared definition once, and calls only what is required fatal', async () => {
  const ref = { $ref: '#/$defs/level' };
  const schema = object({ a: ref, b: object({ c: ref }, ['c']), d: odd }, ['b'], {
    $defs: { level: odd },
  });
  expect(await findings(schema)).toEqual([
    '/inputSchema/$defs/level No value fits `inputSchema.$defs.level`, so no call is valid.',
    '/inputSchema/properties/d No value fits `inputSchema.properties.d`.',
  ]);
});

test.for([
  false,
  { not: {} },
  { anyOf: [{ not: {} }, { type: 'string' }] },
  { type: 'integer', minimum: 1e18 },
  { type: 'integer', exclusiveMinimum: Number.MAX_SAFE_INTEGER },
  { type: 'array', items: false },
  { $ref: '#/gone' },
  { not: odd },
])('is silent on an optional %j', async (x) => {
  expect(await findings(object({ x }, [], { $defs: { unused: odd } }))).toEqual([]);
});
