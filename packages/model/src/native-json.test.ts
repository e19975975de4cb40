import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseNatively } from './native-json';

it('reads an escaped key after one that is a backslash', () => {
  parseNatively(String.raw`{"a":0,"\\":0}`);
  expect(parseNatively(String.raw`{"a":0,"\n":0}`)).toEqual({ a: 0, '\n': 0 });
});

it('gives back what was written, in its order, whatever the keys', () => {
  const text = fc.string({ unit: fc.constantFrom('\\', '"', ':', 'n', '\n', '__proto__') });
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof({ maxDepth: 3 }, text, fc.array(tie('json')), fc.dictionary(text, tie('json'))),
  }));
  fc.assert(
    fc.property(json, fc.nat(1), (value, indent) => {
      const written = JSON.stringify(value, undefined, indent);
      expect(JSON.stringify(parseNatively(written), undefined, indent)).toBe(written);
    }),
    { seed: 1, numRuns: 200 },
  );
});

it.each([String.raw`{"\x":1}`, String.raw`{"\n":`, String.raw`["\n":1]`])('refuses %s', (text) => {
  expect(() => parseNatively(text)).toThrow(SyntaxError);
});
