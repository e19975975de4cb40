import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { folderWith } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { hashPinnedFiles } from './pinned-files';

const files = {
  'plugin/.claude-plugin/plugin.json': '{}',
  'plugin/hooks/run.sh': '',
  'plugin/.git/HEAD': '',
  'plugin/mcpward.lock.json': '',
  'app (x86)/[id].js': '',
};
const pluginFiles = ['plugin/.claude-plugin/plugin.json', 'plugin/hooks/run.sh'];
const pathsOf = async (patterns, root) =>
  (await hashPinnedFiles(patterns, root)).map(({ path }) => path);

test('a digest is that of the bytes, however large the file', async () => {
  const content = 'binary\r\n'.repeat(100_000);
  expect(await hashPinnedFiles(['bin'], folderWith({ bin: content }))).toEqual([
    { path: 'bin', digest: `sha256:${createHash('sha256').update(content).digest('hex')}` },
  ]);
});

test.each([
  [['plugin/**'], pluginFiles],
  [['./plugin/', 'plugin/hooks/*.sh'], pluginFiles],
  [['.', '!app*/**'], pluginFiles],
  [['plugin', '!**/*.json'], ['plugin/hooks/run.sh']],
  [['app (x86)'], ['app (x86)/[id].js']],
  [['app (x86)/[id].js'], ['app (x86)/[id].js']],
])('%j matches %j', async (patterns, paths) => {
  expect(await pathsOf(patterns, folderWith(files))).toEqual(paths);
});

test('no path of this machine is stored', async () => {
  const folder = folderWith(files);
  const root = join(folder, 'app (x86)');
  expect(await pathsOf([join(root, '[id].js')], root)).toEqual(['[id].js']);
  expect(await pathsOf(['../plugin/**'], root)).toEqual(pluginFiles.map((path) => `../${path}`));
  expect(await pathsOf([join(folder, 'plugin/hooks/run.sh')], root)).toEqual(['.../run.sh']);
  expect(await pathsOf([join(folder, 'plugin/**/*.sh')], root)).toEqual(['.../hooks/run.sh']);
});

test('each pattern must match something', async () => {
  const hashing = hashPinnedFiles(['plugin', 'dist/**'], folderWith(files));
  await expect(hashing).rejects.toThrow('`pin: dist/**` matches no file');
});
