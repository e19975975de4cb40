import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareNumbers, isExactNumber, parseNumber } from './exact-number';
import { cloneJson, isObject } from './json';
import { parseJson, stableJson, stringifyJson } from './json-text';

it.each([
  ['1234567890123456789', '1234567890123456789'],
  ['1.234567890123456789e18', '1234567890123456789'],
  ['-9007199254740993.000', '-9007199254740993'],
  ['9223372036854775808', '9223372036854775808'],
  ['0.10000000000000000001', '0.10000000000000000001'],
  ['10E399', '1e+400'],
  ['1e-400', '1e-400'],
  ['4e-324', '4e-324'],
  ['1e99999999999999999999', '1e99999999999999999999'],
])('keeps %s as %s', (literal, spelling) => {
  expect(isExactNumber(parseJson(literal))).toBe(true);
  expect(stringifyJson(parseJson(`{"a": [ ${literal}\n]}`))).toBe(`{"a":[${spelling}]}`);
});

it.each(['1.0', '1e3', '1e18', '9007199254740992', '0.30000000000000004', '1e308', '0e999'])(
  'reads %s as a plain number',
  (literal) => expect(parseJson(`[${literal}]`)).toEqual([Number(literal)]),
);

it('leaves digits in strings, odd keys and lookalike objects as they are', () => {
  const text = String.raw`{"__proto__":1e+400,"s":"\\\":1e400,\\","n":{"isLosslessNumber":true,"value":"1"}}`;
  expect(stringifyJson(cloneJson(parseJson(text)))).toBe(text);
});

it('takes an exact number for no object, and gives the nearest double to code that knows no other', () => {
  const number = parseNumber('1234567890123456789');
  expect(isObject(number)).toBe(false);
  expect(JSON.stringify([number])).toBe('[1234567890123456800]');
});

it('parses at any depth', () => {
  expect(parseJson(`${'['.repeat(50_000)}1e400${']'.repeat(50_000)}`)).toHaveLength(1);
});

it('sorts keys as text', () => {
  const value = { b: [undefined], 9: parseNumber('1e400'), 10: 1, a: undefined };
  expect(stableJson(value)).toBe('{"10":1,"9":1e+400,"b":[null]}');
});

it('escapes every text as JSON.stringify does, as a key and as a value', () => {
  const unit = fc.oneof(fc.nat(0x7f), fc.nat(0xffff)).map((code) => String.fromCharCode(code));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const value = { [text]: [text, {}, []] };
      expect(stableJson(value)).toBe(JSON.stringify(value));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

const digits = fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n });
const exponent = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -400, max: 400 }));

it('gives a value one form, which survives a round trip and differs from its neighbour', () => {
  fc.assert(
    fc.property(digits, exponent, fc.jsonValue(), (whole, power, other) => {
      const read = (literal: string) => parseJson(`[${JSON.stringify(other)},${literal}]`);
      const text = stringifyJson(read(`${whole}e${power}`));
      expect(stringifyJson(read(`${whole * 100n}.0E${power - 2}`))).toBe(text);
      expect(stringifyJson(read(`${whole + 1n}e${power}`))).not.toBe(text);
      expect(stringifyJson(parseJson(stringifyJson(parseJson(text), 2)))).toBe(text);
      const [low, high] = [parseNumber(`${whole}e${power}`), parseNumber(`${whole + 1n}e${power}`)];
      expect(compareNumbers(low, high)).toBeLessThan(0);
    }),
    { seed: 1, numRuns: 500 },
  );
});
