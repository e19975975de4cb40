import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitSides } from './sides';

const lines = fc.array(fc.constantFrom('{', '},', '  "a": "<<<<<<< x",', '  "=======": 1'), {
  maxLength: 3,
});
const hunk = fc.record({ shared: lines, ours: lines, base: fc.option(lines), theirs: lines });

it('gives back each side with its lines in place, in every style', () => {
  const hunks = fc.array(hunk, { minLength: 1, maxLength: 4 });
  const property = fc.property(
    hunks,
    fc.integer({ min: 7, max: 12 }),
    fc.constantFrom('\n', '\r\n'),
    (all, size, end) => {
      const marked = all.flatMap(({ shared, ours, base, theirs }) => [
        ...[...shared, `${'<'.repeat(size)} HEAD`, ...ours],
        // The base of a criss-cross merge has a conflict of its own.
        ...(base
          ? [`${'|'.repeat(size)} base`, '<'.repeat(size + 2), ...base, '='.repeat(size + 2)]
          : []),
        ...['='.repeat(size), ...theirs, `${'>'.repeat(size)} topic`],
      ]);
      const sides = splitSides(marked.join(end), 'lock').map((text) => text.split(/\r?\n/));
      expect(sides.map(({ length }) => length)).toEqual([marked.length, marked.length]);
      expect(sides.map((side) => side.filter(Boolean))).toEqual(
        ['ours', 'theirs'].map((side) => all.flatMap((each) => [...each.shared, ...each[side]])),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});
