import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sortFew } from './sort-few';

it('sorts as the native sort does, at any length', () => {
  const sizes = { maxLength: 30, size: 'max' } as const;
  const texts = fc.array(fc.string({ unit: 'binary', maxLength: 2 }), sizes);
  fc.assert(
    fc.property(texts, fc.array(fc.nat(200), sizes), (words, numbers) => {
      expect(sortFew([...words])).toEqual(words.toSorted());
      expect(sortFew([...numbers])).toEqual(numbers.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
});
