import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesGlob } from './glob';

test('wildcards fit as a regular expression would', () => {
  const word = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  fc.assert(
    fc.property(word('a', 'b'), word('a', 'b', '*'), (text, pattern) => {
      const expected = new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text);
      expect(matchesGlob(pattern, text)).toBe(expected);
    }),
    { seed: 20, numRuns: 2000 },
  );
});
