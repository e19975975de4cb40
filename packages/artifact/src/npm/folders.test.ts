import { join } from 'node:path';
import { folderWith } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { npmFolders } from './folders';

test.each([
  'cache=store',
  '\ufeffcache = "${NAME}"\r\n',
  'cache=store ; on the fast disk',
  'cache=old\n# cache=older\ncache=store\n[section]\ncache=other',
])('the cache is read from an .npmrc with %j', (text) => {
  const cwd = folderWith({ 'package.json': '{}', '.npmrc': text });
  const command = { program: 'npx', args: [], cwd, root: cwd, env: { HOME: cwd, NAME: 'store' } };
  expect(npmFolders(command, () => []).cache).toBe(join(cwd, 'store'));
});
