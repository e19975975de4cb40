import { findingsOf } from '@mcpward/model/testing';
import { AjvJsonSchemaValidator as V2 } from '@modelcontextprotocol/client/validators/ajv';
import { AjvJsonSchemaValidator as V1 } from '@modelcontextprotocol/sdk/validation/ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ruleNamed } from '../../../test/check';

const rule = ruleNamed('portability/output-compiles');
const sdks = { 'typescript-sdk': V1, 'typescript-sdk-2': V2 };
const holding = (value, rest) => ({ type: 'object', properties: { value }, ...rest });

/** The places in the list of the schemas that the SDK's own validator throws for. */
function refusedBy(target, schemas) {
  const validator = new sdks[target]();
  return schemas.flatMap((schema, index) => {
    try {
      validator.getValidator(structuredClone(schema));
      return [];
    } catch {
      return [index];
    }
  });
}

async function foundFor(target, schemas) {
  const tools = schemas.map((outputSchema, index) => ({ name: String(index), outputSchema }));
  const findings = await findingsOf(rule, { contract: { tools }, options: { targets: [target] } });
  return findings.map(({ subject }) => Number(subject.name));
}

test('by default, a loose escape is a warning with the error that the client throws', async () => {
  const tools = [{ name: 'a', outputSchema: holding({ type: 'string', pattern: '^\\_$' }) }];
  expect(await findingsOf(rule, { tools })).toMatchObject([
    {
      severity: 'warning',
      message: expect.stringMatching(/SDK 1\.x and .* 2\.x, which loses all/),
      evidence: expect.stringContaining('Invalid escape'),
    },
  ]);
});

test.for([
  ['typescript-sdk', [1, 2, 3, 4, 5, 9]],
  ['typescript-sdk-2', [1, 2, 3, 4, 5, 6, 7, 9]],
])('finds what %s throws for', async ([target, expected]) => {
  const schemas = [
    holding({ $ref: '#/$defs/a' }, { $defs: { a: { pattern: '^\\p{L}$' } } }),
    holding({ $ref: 'https://example.com/a.json' }),
    holding({ enum: [] }),
    holding({ nullable: true }),
    holding({ id: 'a', type: 'string' }),
    holding({ type: 'object', patternProperties: { 'a\\-b': { type: 'string' } } }),
    holding({}, { $schema: 'http://json-schema.org/draft-04/schema#' }),
    holding({ items: [{ type: 'string' }] }),
    holding({}, { $id: 'https://example.com/b' }),
    holding({ $id: 'https://example.com/b', type: 'string' }),
  ];
  expect(refusedBy(target, schemas)).toEqual(expected);
  expect(await foundFor(target, schemas)).toEqual(expected);
});

const { schema: anySchema } = fc.letrec((tie) => {
  const sub = fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(true, {}, { type: 'string' }, null),
    tie('schema'),
  );
  const member = (keys, ...values) =>
    fc.tuple(fc.constantFrom(...keys.split(' ')), fc.oneof(...values));
  const odd = fc.constantFrom(1, true, null, 'a', [], ['a'], [null], {}, { $id: '#' }, [
    { $id: 1 },
  ]);
  const members = fc.oneof(
    member('type', fc.constantFrom('string', 'object', 'text', ['array', 'null'])),
    member('properties $defs', fc.record({ a: sub })),
    member('items additionalProperties propertyNames not', sub),
    member('patternProperties', fc.record({ '^a': sub }), fc.record({ '\\_': sub })),
    member('anyOf allOf', fc.array(sub, { maxLength: 2 })),
    member('pattern', fc.constantFrom('^a$', '\\_', '(')),
    member('$ref', fc.constantFrom('#/$defs/a', '#/$defs/toString', '#')),
    member(
      'type required enum const default examples title minimum multipleOf uniqueItems x-a nullable',
      odd,
    ),
  );
  return { schema: fc.array(members, { maxLength: 3 }).map(Object.fromEntries) };
});

test.for(Object.keys(sdks))('agrees with %s on random schemas', async (target) => {
  const schemas = fc.sample(anySchema, { seed: 20, numRuns: 400 });
  expect(await foundFor(target, schemas)).toEqual(refusedBy(target, schemas));
});
