import { expect, test } from 'vitest';
import { Folder } from '../../e2e/support';
import { configFileOf } from './find-config';

test.each([
  ['in the folder itself', ['a/b/mcpward.yml', 'mcpward.yaml', '.git/HEAD'], 'a/b/mcpward.yml'],
  ['at the root of the repository', ['mcpward.yaml', '.git/HEAD'], 'mcpward.yaml'],
  ['nearest first', ['a/mcpward.yaml', 'mcpward.yaml', '.git/HEAD'], 'a/mcpward.yaml'],
  ['in a worktree', ['a/mcpward.yaml', 'a/.git'], 'a/mcpward.yaml'],
  ['beside its lockfile', ['a/mcpward.yaml', 'a/mcpward.lock.json', '.git'], 'a/mcpward.yaml'],
  ['not above the repository', ['mcpward.yaml', '.git/HEAD', 'a/.git'], undefined],
  ['not upwards outside a repository', ['a/mcpward.yaml'], undefined],
  ['not above a lockfile', ['mcpward.yaml', '.git/HEAD', 'a/mcpward.lock.json'], undefined],
])('the config is found %s', (_, files, found) => {
  const folder = new Folder();
  for (const file of [...files, 'a/b/notes.txt']) folder.write(file, '');
  expect(configFileOf(folder.path('a/b'))).toBe(found && folder.path(found));
});
