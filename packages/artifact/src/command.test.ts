import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { folderWith } from '@mcpward/fixtures/packages';
import { describe, expect, test } from 'vitest';
import { findProgram, splitWords } from './command';

test.each([
  [`node "my server.js" --name='a b'`, ['node', 'my server.js', '--name=a b']],
  ['node C:\\servers\\notes.js', ['node', 'C:\\servers\\notes.js']],
  ['npx github:acme/notes#v1 --quiet', ['npx', 'github:acme/notes#v1', '--quiet']],
  ['notes $HOME ${NAME:-a b}', ['notes', '$HOME', '${NAME:-a b}']],
])('the words of %s are kept as written', (line, words) => {
  expect(splitWords(line)).toEqual(words);
});

describe.skipIf(process.platform === 'win32')('a program', () => {
  const script = '#!/bin/sh\n';
  const find = (program, cwd, ...folders) =>
    findProgram(program, {
      program,
      args: [],
      cwd,
      root: cwd,
      env: { PATH: folders.join(delimiter) },
    });

  test('is the first file on the path that can be run', () => {
    const root = folderWith({ 'a/notes': script, 'b/notes/file': '', 'c/notes': script });
    chmodSync(join(root, 'a/notes'), 0o644);
    const folders = ['a', 'b', 'c'].map((name) => join(root, name));
    expect(find('notes', root, ...folders)).toBe(join(root, 'c/notes'));
  });

  test("is looked for from the server's folder, and on the server's path alone", () => {
    const root = folderWith({ 'bin/notes': script });
    expect(find('notes', root, 'bin')).toBe(join(root, 'bin/notes'));
    expect(find('./bin/notes', root)).toBe(join(root, 'bin/notes'));
    expect(find('node', root, 'bin')).toBeUndefined();
  });
});
