import { isObject } from '@mcpward/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anySchema, anyValue, dialectAddresses, editedPair } from '../test/arbitraries';
import { stockAjv } from '../test/stock-ajv';
import { checkInclusion, type Dialect } from './index';
import { createValidator, invalidExamples, validExample } from './index';
import { isArray, memberOf } from './json';

const seed = 7;
const values = fc.sample(anyValue, { seed, numRuns: 600 });

/** Errs towards "no", and so needs none of the engine's reasoning about unions. */
function isSurelyDeclared(schema: unknown, value: unknown): boolean {
  if (isArray(value)) return value.every((item) => isSurelyDeclared({}, item));
  return Object.entries(isObject(value) ? value : {}).every(([name, member]) => {
    const property = memberOf(memberOf(schema, 'properties'), name);
    return property !== undefined && isSurelyDeclared(property, member);
  });
}

describe.each(Object.keys(dialectAddresses) as Dialect[])('%s', (dialect) => {
  test.each(['all', 'declared'] as const)(
    'ajv bears out every verdict, reading %s',
    (properties) => {
      const counts = { included: 0, 'not-included': 0, undecided: 0 };
      fc.assert(
        fc.property(editedPair(dialect), fc.boolean(), ([sub, sup], formats) => {
          const options = { dialect, formats, properties };
          const result = checkInclusion(sub, sup, options);
          const [inSub, inSup] = [stockAjv(sub, options), stockAjv(sup, options)];
          const breaks = (value: unknown) => inSub(value) && !inSup(value);
          counts[result.verdict]++;
          if (result.verdict === 'not-included') expect(breaks(result.witness)).toBe(true);
          if (result.verdict === 'included') {
            const sent = values.filter(
              (value) => properties === 'all' || isSurelyDeclared(sub, value),
            );
            expect(sent.filter(breaks)).toEqual([]);
          }
        }),
        { seed, numRuns: 120 },
      );
      expect(Math.min(counts.included, counts['not-included'])).toBeGreaterThan(15);
      expect(counts.undecided).toBeLessThan(3);
    },
  );

  test('a schema includes its copy, and shares no value with its negation', () => {
    fc.assert(
      fc.property(anySchema(dialect, { beyondAjv: true }), (schema) => {
        // Under a new root, `$ref: '#'` must follow the schema to its place.
        const at = (pointer: string) =>
          JSON.parse(JSON.stringify(schema).replaceAll('"#"', `"#${pointer}"`));
        const contradiction = { allOf: [at('/allOf/0'), { not: at('/allOf/1/not') }] };
        expect(checkInclusion(schema, at(''), { dialect }).verdict).toBe('included');
        expect(checkInclusion(contradiction, false, { dialect }).verdict).toBe('included');
      }),
      { seed, numRuns: 100 },
    );
  });

  test('validation and examples agree with ajv', () => {
    fc.assert(
      fc.property(anySchema(dialect), fc.array(anyValue, { maxLength: 8 }), (keywords, some) => {
        const schema = { $schema: dialectAddresses[dialect], ...keywords };
        const accepts = stockAjv(schema, { dialect });
        const validate = createValidator(schema);
        for (const value of some) {
          expect(validate(value).verdict).toBe(accepts(value) ? 'valid' : 'invalid');
        }
        const valid = validExample(schema);
        if (valid) expect(accepts(valid.value)).toBe(true);
        else expect(values.filter(stockAjv(schema, { dialect, formats: true }))).toEqual([]);
        expect(invalidExamples(schema).filter(({ value }) => accepts(value))).toEqual([]);
      }),
      { seed, numRuns: 80 },
    );
  });
});
