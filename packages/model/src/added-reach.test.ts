import { expect, test } from 'vitest';
import { addedReach } from './added-reach';
import { reachOf } from './reach';

/** `process spawn #a` is one use, with the mark `a`. Its line is its place in the list. */
const signsOf = (lines) =>
  lines.map((text, index) => {
    const [, kind, detail, mark] = /^(\w+) (.*?)(?: #(\w+))?$/.exec(text);
    return { kind, detail, mark, file: 'a.js', line: index + 1, text };
  });

function added(before, after, { name = 'server', version = '1.1.0' } = {}) {
  const pinned = before ? [{ name, version: '1.0.0', reach: reachOf(signsOf(before)) }] : [];
  return addedReach(pinned, [{ name, version, signs: signsOf(after) }], 'server').map(
    ({ line, rare }) => `${line} ${rare ? 'rare' : 'common'}`,
  );
}

const patch = { version: '1.0.1' };
const dependency = { name: 'library' };

test.each([
  ['email a@b.example', {}, 'rare'],
  ['install postinstall: node a.js', {}, 'rare'],
  ['process spawn #1', {}, 'rare'],
  ['eval eval #1', dependency, 'rare'],
  ['unread a.js #1', {}, 'rare'],
  ['process Worker #1', dependency, 'rare'],
  ['process worker_threads #1', dependency, 'common'],
  ['load WebAssembly #1', dependency, 'common'],
  ['load WebAssembly #1', patch, 'rare'],
  ['env TOKEN', patch, 'common'],
  ['network https', {}, 'common'],
  ['network https', patch, 'rare'],
  ['host other.example', {}, 'common'],
  ['host other.example', patch, 'rare'],
  ['host docs.known.example', patch, 'common'],
  ['request other.example', {}, 'common'],
  ['request other.example', dependency, 'rare'],
])('a new "%s" in %j is %s', (sign, step, verdict) => {
  const before = ['host api.known.example'];
  expect(added(before, [...before, sign], step)).toEqual([`2 ${verdict}`]);
});

test('what was pinned is not new, and neither is what is gone', () => {
  const signs = ['host a.example', 'eval eval #1', 'eval eval #1', 'eval eval #2'];
  expect(added(signs, signs)).toEqual([]);
  expect(added(signs, signs.slice(2))).toEqual([]);
});

test('of several uses, the new one is shown', () => {
  const before = ['eval Function #1', 'eval Function #2'];
  const after = ['eval Function #1', 'eval Function #3', 'eval Function #2'];
  expect(added(before, after)).toEqual(['2 rare']);
  expect(added(before, after, { ...dependency, ...patch })).toEqual(['2 rare']);
  expect(added(before, after, dependency)).toEqual(['2 common']);
  expect(added(before, [...before, 'eval Function #1'])).toEqual(['1 rare', '3 rare']);
});

test('a use that was rewritten is evidence only', () => {
  expect(added(['process spawn #1'], ['process spawn #2'])).toEqual(['1 common']);
  expect(added(['process exec #1'], ['process execFile #2'])).toEqual(['1 common']);
  expect(added(['process exec git #1'], ['process exec curl #2'])).toEqual(['1 rare']);
});

test('a library that could start any program may do so in another way, but not in a patch', () => {
  const after = ['process exec #1', 'process execFile #2'];
  expect(added(['process exec #1'], after, dependency)).toEqual(['2 common']);
  expect(added(['process exec #1'], after, { ...dependency, ...patch })).toEqual(['2 rare']);
  expect(added(['process exec #1'], after)).toEqual(['2 rare']);
  const named = ['process exec git #1'];
  expect(added(named, [...named, 'process execFile #2'], dependency)).toEqual(['2 rare']);
});

test.each([
  ['abcdef', '1.1.0', false],
  ['abcdef', '1.0.1', true],
  ['abcde0', '1.1.0', true],
  ['abc', '1.1.0', true],
])(
  'an evaluation #%s in %s, which another package may have had, is rare: %s',
  (mark, version, rare) => {
    const before = [
      { name: 'server', version: '1.0.0', reach: [] },
      { name: 'library', version: '1.0.0', reach: ['eval Function #abc,abcdef'] },
    ];
    const after = [{ name: 'server', version, signs: signsOf([`eval Function #${mark}`]) }];
    expect(addedReach(before, after, 'server')).toMatchObject([{ rare }]);
  },
);

test('any change to an unread file is rare', () => {
  expect(added(['unread a.sh #1'], ['unread a.sh #1'])).toEqual([]);
  expect(added(['unread a.sh #1'], ['unread a.sh #2'])).toEqual(['1 rare']);
});

test('all of a new package is new, gravest first', () => {
  expect(added(undefined, ['env A', 'process spawn #1', 'install install: x'], dependency)).toEqual(
    ['3 rare', '2 rare', '1 common'],
  );
});
