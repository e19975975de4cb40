// Most of these would not end at all without their bound, so no test needs a clock.

import { describe, expect, test } from 'vitest';
import { array, number, object, string } from '../test/tables';
import { checkInclusion } from './index';
import { createValidator, invalidExamples, schemaProblems, validExample } from './index';

const included = { verdict: 'included' };
const undecided = (reason: string) => ({
  verdict: 'undecided',
  reason: expect.stringContaining(reason),
});
const range = (length: number) => Array.from({ length }, (_, index) => index);

const cyclic: Record<string, unknown> = {};
cyclic.items = cyclic;

describe.each([
  ['no schema', 'string', 'neither an object nor a boolean'],
  ['null', null, 'neither an object nor a boolean'],
  ['an unknown type', { type: 'text' }, '"type" has a value that 2020-12 does not allow'],
  ['a bound that is text', { items: { minimum: '1' } }, '"minimum" has a value'],
  ['a property that is no schema', { properties: { a: 'string' } }, '"properties" has a value'],
  ['a broken pattern', { pattern: '(' }, 'the pattern "(" is not a regular expression'],
  ['an unknown dialect', { $schema: 'https://example.com/mine' }, 'is not supported'],
  ['a dangling reference', { $ref: '#/$defs/gone' }, '"#/$defs/gone" points to nothing'],
  ['a reference to an inherited member', { $ref: '#/constructor' }, 'points to nothing'],
  ['a reference to itself', { $ref: '#' }, 'endless loop'],
  ['a loop through not', { anyOf: [string(), { not: { $ref: '#' } }] }, 'endless loop'],
  ['20,000 levels', range(20_000).reduce<object>((items) => ({ items }), {}), 'nested too deeply'],
  ['a cyclic object', cyclic, 'nested too deeply'],
])('%s', (_, schema, reason) => {
  test('is undecided on either side, and against itself', () => {
    expect(checkInclusion(schema, true)).toEqual(undecided(reason));
    expect(checkInclusion(true, schema)).toEqual(undecided(reason));
    expect(checkInclusion(schema, schema)).toEqual(undecided(reason));
  });

  test('makes no other entry throw', () => {
    for (const entry of [validExample, invalidExamples, schemaProblems, createValidator(schema)]) {
      expect(() => entry(schema)).not.toThrow();
    }
  });
});

describe('a remote reference', () => {
  const remote = (name: string) => ({ $ref: `https://example.com/${name}` });
  const beside = (a: object, maximum: number, more = {}) =>
    object({ properties: { a, n: { type: 'integer', maximum } }, ...more });
  const unfetched = undecided('is remote, and is never fetched');

  test('that both sides have leaves an edit elsewhere decided', () => {
    expect(checkInclusion(beside(remote('a'), 5), beside(remote('a'), 9))).toEqual(included);
    expect(checkInclusion(beside(remote('a'), 9), beside(remote('a'), 5))).toEqual({
      verdict: 'not-included',
      witness: { n: 6 },
    });
  });

  test.each([
    ['it changes', beside(remote('a'), 5), beside(remote('b'), 5)],
    ['it arrives', beside({}, 5), beside(remote('a'), 5)],
    ['a witness needs it', beside(remote('a'), 9, { required: ['a'] }), beside(remote('a'), 5)],
    [
      'it resolves against another base',
      beside({ $ref: 'a' }, 5, { $id: 'https://example.com/1/' }),
      beside({ $ref: 'a' }, 5, { $id: 'https://example.com/2/' }),
    ],
    [
      'it may lead back through a dynamic anchor',
      beside(remote('a'), 5, { $dynamicAnchor: 'node' }),
      beside(remote('a'), 9, { $dynamicAnchor: 'node' }),
    ],
  ])('is undecided when %s', (_, sub, sup) => {
    expect(checkInclusion(sub, sup)).toEqual(unfetched);
  });
});

describe.each([
  ['draft-04', { $schema: 'http://json-schema.org/draft-04/schema#' }],
  ['no dialect', {}],
])('boolean bounds under %s', (_, dialect) => {
  test.each([
    ['minimum', 'exclusiveMinimum'],
    ['maximum', 'exclusiveMaximum'],
  ])('make the %s exclusive', (bound, flag) => {
    const [open, closed] = [true, false].map((is) =>
      number({ ...dialect, [bound]: 3, [flag]: is }),
    );
    expect(checkInclusion(open, closed)).toEqual(included);
    expect(checkInclusion(closed, open)).toEqual({ verdict: 'not-included', witness: 3 });
    expect(checkInclusion(number({ [flag]: 3 }), open)).toEqual(included);
    expect(schemaProblems(open)).toHaveLength('$schema' in dialect ? 0 : 1);
  });
});

test('a fault in a definition that nothing uses is no obstacle', () => {
  expect(checkInclusion(string({ $defs: { a: { $ref: '#/gone' } } }), string())).toEqual(included);
});

describe('size', () => {
  const chain = (length: number, link: (next: object) => object, last: object) => ({
    $ref: '#/$defs/0',
    $defs: Object.fromEntries(
      range(length + 1).map((at) => [at, at < length ? link({ $ref: `#/$defs/${at + 1}` }) : last]),
    ),
  });
  const both = (next: object) => object({ properties: { a: next, b: { ...next } } });

  test.each([
    ['allOf', (next: object) => ({ allOf: [next, { ...next }] }), 'undecided'],
    ['anyOf', (next: object) => ({ anyOf: [next, { ...next }] }), 'undecided'],
    ['optional properties', both, 'not-included'],
    [
      'required properties',
      (next: object) => ({ ...both(next), required: ['a', 'b'] }),
      'undecided',
    ],
  ])('references that double 40 times through %s', (_, link, narrowed) => {
    const [wide, narrow] = [string(), string({ maxLength: 3 })].map((last) =>
      chain(40, link, last),
    );
    expect(checkInclusion(narrow, wide)).toEqual(included);
    expect(checkInclusion(wide, narrow).verdict).toBe(narrowed);
    expect(createValidator(wide)(1).verdict).toBe('invalid');
  });

  test.each(['all', 'declared'] as const)('24 oneOfs under an allOf, %s', (properties) => {
    const choices = (lastLength: number) =>
      object({
        allOf: range(24).map((at) => ({
          oneOf: [string({ maxLength: at === 23 ? lastLength : 9 }), number()].map((value) => ({
            properties: { [`p${at}`]: value },
            required: [`p${at}`],
          })),
        })),
      });
    expect(checkInclusion(choices(3), choices(9), { properties })).toEqual(included);
    expect(checkInclusion(choices(9), choices(3), { properties })).toMatchObject({
      witness: { p0: 'a', p23: 'aaaa' },
    });
  });

  test('100 levels of properties are decided', () => {
    const nested = (last: object) => range(100).reduce((a) => object({ properties: { a } }), last);
    expect(checkInclusion(nested(string()), nested(number()))).toEqual({
      verdict: 'not-included',
      witness: range(100).reduce<unknown>((a) => ({ a }), 'a'),
    });
  });

  test.each([
    ['references', (next: object) => next],
    ['items', (items: object) => array({ items })],
    ['required members', (a: object) => object({ properties: { a }, required: ['a'] })],
    ['unions', (next: object) => ({ anyOf: [{ type: 'null' }, { not: { not: next } }] })],
  ])('a long chain of %s ends by the step budget', (_, link) => {
    const [wide, narrow] = [string(), string({ maxLength: 3 })].map((end) =>
      chain(5000, link, end),
    );
    for (const properties of ['all', 'declared'] as const)
      expect(checkInclusion(wide, narrow, { properties })).toEqual(undecided('step budget'));
    expect(createValidator(wide)(1)).toEqual(undecided('step budget'));
  });

  test.each([
    [string(), { maxLength: 2 ** 31 }, 'characters'],
    [array(), { maxItems: 2 ** 31 }, 'items'],
    [object(), { maxProperties: 2 ** 31 }, 'properties'],
  ])('a huge witness is not built, and does not hide a small one: %j', (open, bound, unit) => {
    expect(checkInclusion(open, bound)).toEqual(undecided(unit));
    expect(
      checkInclusion(object({ properties: { a: open } }), {
        properties: { a: bound, b: string() },
      }),
    ).toEqual({ verdict: 'not-included', witness: { b: 1 } });
  });
});

describe('patterns', () => {
  const text = `${'a'.repeat(20_000)}!`;

  test.each(['^(a+)+$', '^(a|aa)*b', '^(.*){50}x$', '(?=(a+)+b)', '(?<=(a+)+)b'])(
    '%s does not backtrack',
    (pattern) => {
      expect(createValidator({ pattern })(text).verdict).toBe('invalid');
      expect(createValidator({ patternProperties: { [pattern]: false } })({ [text]: 1 })).toEqual({
        verdict: 'valid',
      });
      expect(checkInclusion({ const: text }, { pattern }).verdict).toBe('not-included');
    },
  );

  test.each([
    ['a backreference', '^(a*)*\\1$', 'has a backreference'],
    ['a billion states', '((a?){30000}){30000}b', 'step budget'],
    ['thousands of Unicode properties', '\\p{L}'.repeat(2000), 'step budget'],
  ])('a pattern with %s is undecided', (_, pattern, reason) => {
    expect(createValidator({ pattern })(text)).toEqual(undecided(reason));
    expect(checkInclusion(string(), { pattern })).toEqual(undecided(reason));
  });

  test.each([0, 11])('twelve unanchored patternProperties, with an edit to number %i', (edited) => {
    const schema = (type: string) => ({
      patternProperties: Object.fromEntries(
        range(12).map((at) => [
          `${'abcdefghijkl'[at]}x.y`,
          { properties: { [`p${at}`]: { type: at === edited ? type : 'string' } } },
        ]),
      ),
    });
    expect(checkInclusion(schema('integer'), schema('number'))).toEqual(included);
    expect(checkInclusion(schema('number'), schema('integer')).verdict).toBe('not-included');
  });

  test('a pattern that cannot be analysed still equals itself', () => {
    const twice = string({ pattern: '^(.+)\\1$' });
    expect(checkInclusion({ ...twice, maxLength: 4 }, twice)).toEqual(included);
  });
});

describe.each(['__proto__', 'constructor', 'toString'])('a property named %s', (name) => {
  const holding = (schema: object) => object({ properties: { [name]: schema } });

  test('is compared like any other', () => {
    expect(JSON.stringify(checkInclusion(holding(string()), holding(number())))).toBe(
      `{"verdict":"not-included","witness":{"${name}":"a"}}`,
    );
    expect(checkInclusion(object(), { required: [name] })).toMatchObject({ witness: {} });
    expect(checkInclusion({ $ref: `#/$defs/${name}`, $defs: { [name]: false } }, false)).toEqual(
      included,
    );
  });

  test('becomes a member of an example, and no prototype', () => {
    const schema = { ...holding({ const: { polluted: true } }), required: [name] };
    expect(JSON.stringify(validExample(schema)?.value)).toBe(`{"${name}":{"polluted":true}}`);
    expect({}).not.toHaveProperty('polluted');
  });
});
