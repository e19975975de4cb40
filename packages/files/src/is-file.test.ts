import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { folderWith } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { isFile } from './is-file';

test('a folder, a missing file and an impossible name are no files', () => {
  const root = folderWith({ 'a/b': '' });
  const names = ['a/b', 'a', 'c', 'a/b/c', '\0', 'x'.repeat(5000)];
  expect(names.filter((name) => isFile(join(root, name)))).toEqual(['a/b']);
});

test.skipIf(process.platform === 'win32')('a pipe, which can be read only once, is no file', () => {
  const pipe = join(folderWith(), 'pipe');
  execFileSync('mkfifo', [pipe]);
  expect(isFile(pipe)).toBe(false);
});
