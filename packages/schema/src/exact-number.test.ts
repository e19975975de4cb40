import { LosslessNumber } from 'lossless-json';
import { expect, test } from 'vitest';
import { validExample } from './examples';
import { schemaProblems } from './problems';
import { createValidator } from './validator';

const [id, neighbour] = ['1234567890123456789', '1234567890123456788'].map(
  (digits) => new LosslessNumber(digits),
);

test.for([
  [{ const: id }, id, neighbour],
  [{ type: 'integer', minimum: id }, id, neighbour],
  [{ exclusiveMaximum: id }, neighbour, id],
  [{ multipleOf: 2 }, neighbour, id],
  [{ type: 'integer' }, id, new LosslessNumber('1.00000000000000000001')],
  [{ uniqueItems: true }, [id, neighbour], [id, new LosslessNumber('1.234567890123456789e18')]],
  [{ type: 'string', maxLength: id }, 'a', id],
])('validation tells apart numbers that round alike: %#', ([schema, valid, invalid]) => {
  const validate = createValidator(schema);
  expect([validate(valid).verdict, validate(invalid).verdict]).toEqual(['valid', 'invalid']);
});

test('a schema with exact numbers is well formed, and gives exact examples and messages', () => {
  const schema = { enum: [id, neighbour], maximum: id };
  expect(schemaProblems(schema, { dialect: 'draft-07' })).toEqual([]);
  expect(validExample(schema)).toEqual({ value: id });
  expect(createValidator(schema)(1).problems[0].message).toBe(`must be one of ${id}, ${neighbour}`);
});
