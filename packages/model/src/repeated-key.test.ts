import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findRepeatedKey, hasEveryKey } from './repeated-key';

it.each([
  ['{"a":1,"a":1}', 'a', []],
  [String.raw`{"x":[0,{"a":{"b":[]},"\u0061":2}]}`, 'a', ['x', 1]],
  ['[{}, "a", {"__proto__" : 1, "b": {}, "__proto__" : 2}]', '__proto__', [2]],
  [String.raw`{"\\":"\\","\u005c":1}`, '\\', []],
])('finds the key that %s repeats', (json, key, path) => {
  expect(findRepeatedKey(json)).toEqual({ key, path });
  expect(hasEveryKey(json, JSON.parse(json))).toBe(false);
});

it('finds none where no object has one', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '"', '\\', ',', ':', '{', '}', '[', ']') });
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: text }), (value) => {
      expect(findRepeatedKey(JSON.stringify([value, value], null, 1))).toBeUndefined();
    }),
    { seed: 1 },
  );
});
