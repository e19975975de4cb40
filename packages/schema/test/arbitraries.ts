// Schemas and values draw on the same few names and numbers, so that they often bear on each other.

import type { JsonObject } from '@mcpward/model';
import fc, { type Arbitrary } from 'fast-check';
import type { Dialect } from '../src/index';
import { walkSchema } from '../src/document/subschemas';

export const dialectAddresses: Record<Dialect, string> = {
  'draft-07': 'http://json-schema.org/draft-07/schema#',
  '2019-09': 'https://json-schema.org/draft/2019-09/schema',
  '2020-12': 'https://json-schema.org/draft/2020-12/schema',
};

const name = fc.constantFrom('a', 'b', 'c', 'ab');
const number = fc.constantFrom(-2, -1, 0, 0.5, 1, 1.5, 2, 3, 4, 6);
const count = fc.nat(3);
const text = fc.constantFrom(
  ...['', 'a', 'b', 'c', 'ab', 'ba', 'abc', '1', '😀', '2025-01-31', 'a@b.co', 'https://a.co'],
);
const pattern = fc.constantFrom('^a', 'b$', '^[ab]*$', '^.$', '\\d', '^(?!a)', 'a|c', '^\\S+@');
const type = fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object');
const few = { minLength: 1, maxLength: 3 };
const names = fc.uniqueArray(name, few);

const mapOf = <Value>(key: Arbitrary<string>, value: Arbitrary<Value>): Arbitrary<JsonObject> =>
  fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });

function valueOfDepth(depth: number): Arbitrary<unknown> {
  const scalar = fc.oneof(number, text, fc.constantFrom(null, true, false));
  if (depth === 0) return scalar;
  const inner = valueOfDepth(depth - 1);
  return fc.oneof(scalar, fc.array(inner, { maxLength: 3 }), mapOf(name, inner));
}

export const anyValue = valueOfDepth(2);

type Keywords = Record<string, Arbitrary<unknown>>;

const scalarKeywords: Keywords[] = [
  { type },
  { type: fc.uniqueArray(type, few) },
  { const: valueOfDepth(1) },
  { enum: fc.uniqueArray(valueOfDepth(1), { ...few, selector: (one) => JSON.stringify(one) }) },
  { minimum: number },
  { maximum: number },
  { exclusiveMinimum: number },
  { exclusiveMaximum: number },
  { multipleOf: fc.constantFrom(0.5, 1, 2, 3) },
  { minLength: count },
  { maxLength: count },
  { pattern },
  { format: fc.constantFrom('date', 'email', 'uri', 'int32') },
  { minItems: count },
  { maxItems: count },
  { uniqueItems: fc.boolean() },
  { required: names },
  { minProperties: count },
  { maxProperties: count },
];

export interface Features {
  /** Adds the keywords on which ajv departs from the specification. */
  beyondAjv?: boolean;
}

/** `beside` applies to the same value and `below` to a part of it, where it is safe to recur. */
function applicators(
  dialect: Dialect,
  beside: Arbitrary<unknown>,
  below: Arbitrary<unknown>,
  { beyondAjv }: Features,
): Keywords[] {
  const tuple = fc.array(below, few);
  const properties = mapOf(name, below);
  const common: Keywords[] = [
    { properties },
    { properties, required: names },
    { properties, additionalProperties: below },
    { patternProperties: mapOf(pattern, below) },
    { additionalProperties: below },
    { propertyNames: below },
    { items: below },
    { contains: below },
    { allOf: fc.array(beside, few) },
    { anyOf: fc.array(beside, few) },
    { oneOf: fc.array(beside, few) },
    { not: beside },
    { if: beside, then: beside },
    { if: beside, then: beside, else: beside },
  ];
  const tuples: Keywords[] =
    dialect === '2020-12'
      ? [{ prefixItems: tuple }, { prefixItems: tuple, items: below }]
      : [{ items: tuple }, { items: tuple, additionalItems: below }];
  const later: Keywords[] = [
    { dependentRequired: mapOf(name, names) },
    { dependentSchemas: mapOf(name, beside) },
    { contains: below, minContains: count },
    { contains: below, maxContains: count },
    ...(beyondAjv ? [{ unevaluatedProperties: below }, { unevaluatedItems: below }] : []),
  ];
  const earlier = [{ dependencies: mapOf(name, fc.oneof(names, beside)) }];
  return [...common, ...tuples, ...(dialect === 'draft-07' ? earlier : later)];
}

function schemaOfDepth(dialect: Dialect, depth: number, features: Features): Arbitrary<JsonObject> {
  const oneOf = (groups: Keywords[]): Arbitrary<JsonObject> =>
    fc.oneof(...groups.map((keywords) => fc.record(keywords, { noNullPrototype: true })));
  let group = oneOf(scalarKeywords);
  if (depth > 0) {
    const inner = { arbitrary: schemaOfDepth(dialect, depth - 1, features), weight: 8 };
    const beside = fc.oneof(inner, fc.boolean());
    const recursion = fc.constant('#').map(($ref) => ({ $ref }));
    const below = fc.oneof(inner, fc.boolean(), fc.constant(false), recursion);
    group = fc.oneof(group, oneOf(applicators(dialect, beside, below, features)));
  }
  return fc.array(group, few).map((groups) => groups.reduce((all, one) => ({ ...all, ...one })));
}

export function anySchema(dialect: Dialect, features: Features = {}): Arbitrary<JsonObject> {
  return schemaOfDepth(dialect, 2, features);
}

/** A schema and the same with one small edit, in either order. */
export function editedPair(dialect: Dialect, features: Features = {}): Arbitrary<JsonObject[]> {
  const addition = schemaOfDepth(dialect, 1, features);
  return fc
    .tuple(anySchema(dialect, features), fc.nat(), fc.option(addition, { freq: 2 }), fc.boolean())
    .map(([schema, place, added, isReversed]) => {
      const edited = JSON.parse(JSON.stringify(schema)) as JsonObject;
      const nodes = nodesOf(edited).filter((node) => !('$ref' in node));
      const node = nodes[place % nodes.length] ?? edited;
      const keywords = Object.keys(node);
      if (added) Object.assign(node, added);
      else Reflect.deleteProperty(node, keywords[place % keywords.length] ?? '');
      return isReversed ? [edited, schema] : [schema, edited];
    });
}

function nodesOf(schema: JsonObject): JsonObject[] {
  const nodes: JsonObject[] = [];
  walkSchema(schema, (node) => nodes.push(node));
  return nodes;
}
