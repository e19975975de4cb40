import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrontMatter } from './front-matter';

const read = (head) => readFrontMatter(`---\n${head}\n---\nBody`);

test.each([
  ['globs: **/*.ts, *.js', { globs: '**/*.ts, *.js' }],
  ['description: Use when: asked', { description: 'Use when: asked' }],
  [
    'argument-hint: [a] [b]\ntools: [Read, Grep]',
    { 'argument-hint': '[a] [b]', tools: ['Read', 'Grep'] },
  ],
  ['name: a\nname: b', { name: 'b' }],
  ['metadata:\n\tby: me', { metadata: { by: 'me' } }],
  [
    'globs: *.ts\ndescription: |\n  One: two: three\n  Four',
    { globs: '*.ts', description: 'One: two: three\nFour\n' },
  ],
  ['globs:\n  - *.ts\n  - src/**', { globs: ['*.ts', 'src/**'] }],
  ['', {}],
])('reads %j as a client does', (head, data) => {
  expect(read(head)).toEqual({ data });
});

test.each(['description: "open\nname: a', 'description: one\ntwo\nname: a', '- a list'])(
  'has no field from %j, and says why',
  (head) => {
    expect(read(head)).toEqual({
      problem: { message: expect.stringContaining('not valid YAML'), line: expect.any(Number) },
    });
  },
);

test('is absent after a blank first line, or without its end', () => {
  expect(readFrontMatter('\n---\nname: a\n---\n')).toEqual({});
  expect(readFrontMatter('---\nname: a\n')).toEqual({});
});

test('gives data or a problem for any text', () => {
  const piece = fc.constantFrom(
    'a',
    ': ',
    '\n',
    '  ',
    '- ',
    '*',
    '&',
    '"',
    "'",
    '[',
    ']',
    '{',
    '|',
    '#',
    '!',
    '\t',
    '<<',
    '? ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      const { data, problem } = read(pieces.join(''));
      expect(data === undefined).toBe(problem !== undefined);
    }),
    { seed: 1, numRuns: 500 },
  );
});
