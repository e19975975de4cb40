import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, tarballOf } from '@mcpward/fixtures/packages';
import { McpwardError } from '@mcpward/model';
import { describe, expect, test } from 'vitest';
import { project, toolFiles } from '../../test/project';

const tool = toolFiles('1.0.0');
const storeOf = (env) => readdirSync(join(env.XDG_CACHE_HOME, 'mcpward/store'));

describe.skipIf(process.platform === 'win32')('a failed install leaves the store as it was', () => {
  test.each([
    [
      'bytes that are no archive',
      tool,
      { tarball: Buffer.from('no archive') },
      /could not install|damaged/,
    ],
    [
      'an archive that is cut off',
      tool,
      { tarball: tarballOf(tool).subarray(0, -30) },
      /could not install|damaged/,
    ],
    [
      'a path that leaves its folder',
      { ...tool, '../../../escaped.js': '' },
      {},
      /leaves its folder/,
    ],
    ['no hash', tool, { dist: { integrity: undefined } }, /no archive with a hash/],
    ['code nested too deep', toolFiles('1.0.0', '['.repeat(50_000)), {}, /tool@1.0.0: index.js/],
    [
      'a dependency that is not there',
      toolFiles('1.0.0', '', { dependencies: { gone: '1' } }),
      {},
      /could not resolve tool/,
    ],
  ])('for %s', async (_, files, options, message) => {
    const { publish, prepare, env } = await project();
    publish(files, options);
    const error = await prepare('npx -y tool').catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(McpwardError);
    expect(error.message).toMatch(message);
    expect(storeOf(env)).toEqual([]);
  });

  test('for an install script that fails', async () => {
    const { publish, prepare, env } = await project();
    publish(toolFiles('1.0.0', '', { scripts: { install: 'echo no compiler >&2; exit 1' } }));
    const code = await prepare('npx -y tool');
    const before = storeOf(env);
    await expect(code.ready()).rejects.toMatchObject({
      evidence: expect.stringContaining('no compiler'),
    });
    expect(storeOf(env)).toEqual(before);
  });

  test('for a dependency from git, whose `prepare` is not run', async () => {
    const { publish, prepare, root } = await project();
    const manifest = { name: 'dep', version: '1.0.0', scripts: { prepare: `touch ${root}/ran` } };
    const cwd = folderWith({ 'package.json': JSON.stringify(manifest) });
    execSync(
      'git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a',
      { cwd },
    );
    publish(toolFiles('1.0.0', '', { dependencies: { dep: `git+file://${cwd}` } }));
    await expect(prepare('npx -y tool')).rejects.toMatchObject({
      remedy: expect.stringContaining('git'),
    });
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });
});

test.each([[{ at: ['../../outside'] }], [{ version: 'file:/elsewhere' }], [{ name: '../dep' }]])(
  'a pin with %j is not installed',
  async (edit) => {
    const { prepare, requests } = await project();
    const own = { name: 'tool', version: '1.0.0', integrity: 'sha512-x' };
    const pinned = { kind: 'npm', ...own, packages: [own, { ...own, name: 'dep', ...edit }] };
    await expect(prepare('npx tool', { pinned, locked: true })).rejects.toThrow(
      'cannot be installed',
    );
    expect(requests).toEqual([]);
  },
);
