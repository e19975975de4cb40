import { expect, test } from 'vitest';
import { createResolver, walkSchema } from './index';

test('the walker visits the subschemas of every dialect, and no data', () => {
  const paths: string[] = [];
  walkSchema(
    {
      prefixItems: [{}, true],
      items: [{ not: {} }],
      dependentSchemas: { a: {} },
      dependencies: { a: ['b'], b: {} },
      unevaluatedProperties: {},
      properties: { enum: {} },
      default: { not: {} },
      enum: [{}],
    },
    (_, path) => paths.push(path.join('/')),
  );
  expect(paths).toEqual([
    '',
    'prefixItems/0',
    'items/0',
    'items/0/not',
    'dependentSchemas/a',
    'dependencies/b',
    'unevaluatedProperties',
    'properties/enum',
  ]);
});

test('a reference resolves against the nearest $id', () => {
  const inner = { $id: 'inner', $defs: { a: {} } };
  const resolver = createResolver({ $defs: { a: {}, inner }, anyOf: [{ $anchor: 'first' }] });
  expect(resolver.resolve('#/$defs/a')?.path).toEqual(['$defs', 'a']);
  expect(resolver.resolve('#/$defs/a', inner)?.path).toEqual(['$defs', 'inner', '$defs', 'a']);
  expect(resolver.resolve('#first')?.path).toEqual(['anyOf', 0]);
  expect(resolver.resolve('#first', inner)).toBeUndefined();
  expect(resolver.resolve('#%')).toBeUndefined();
});
