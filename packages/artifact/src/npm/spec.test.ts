import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSpec } from './spec';

const cwd = resolve('/project');

test.each([
  ['a', { type: 'range', name: 'a', wanted: '*' }],
  ['@b/a@v1.2.3', { type: 'version', name: '@b/a', wanted: '1.2.3' }],
  ['a@v2-beta', { type: 'tag', name: 'a', wanted: 'v2-beta' }],
  ['tsx@npm:a@^1', { type: 'range', name: 'a', wanted: '^1' }],
  ['b/a#main', { type: 'git', name: 'b/a' }],
  ['git@github.com:b/a.git', { type: 'git', name: 'git@github.com:b/a.git' }],
  ['https://github.com/b/a', { type: 'git', name: 'https://github.com/b/a' }],
  ['a@https://me:secret@example.com/a.tgz', { type: 'remote', name: 'https://example.com/a.tgz' }],
  ['vendor/b/a', { type: 'directory', name: 'a', path: join(cwd, 'vendor/b/a') }],
  ['~/a.tgz', { type: 'file', name: 'a.tgz', path: join(homedir(), 'a.tgz') }],
  ['workspace:*', { type: 'other', name: 'workspace:*' }],
])('%s is read as npm reads it', (written, expected) => {
  expect(parseSpec(written, cwd)).toEqual({ written, ...expected });
});

test('no text makes it throw', () => {
  const unit = fc.constantFrom(
    'a',
    '@',
    '/',
    ':',
    '#',
    '%',
    ' ',
    '1.',
    'npm:',
    'file:',
    'git+ssh://',
  );
  const property = fc.property(
    fc.string({ unit }),
    (text) => parseSpec(text, cwd).written === text,
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
