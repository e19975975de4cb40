import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, hook, linkTo, skill, write } from '../../test/project';
import {
  captureNamed,
  extensionName,
  findInstalledExtensions,
  findProjectExtensions,
} from './find';

const machineWith = (files) => {
  const home = folderWith({ 'work/README.md': '', ...files });
  return { home, root: join(home, 'work'), env: {} };
};
const pathsOf = async (name, machine) =>
  (await captureNamed(name, machine)).files.map(({ path }) => path);

test.each([
  ['./.claude/', '.claude'],
  ['vendor\\acme', 'vendor/acme'],
  ['/home/a/work/AGENTS.md', 'AGENTS.md'],
  ['/home/a/.claude', '~/.claude'],
  ['../shared', '../shared'],
  ['./', '.'],
  ['review@acme', 'review@acme'],
])('%s is named %s', (written, name) => {
  expect(extensionName(written, { root: '/home/a/work', home: '/home/a' })).toBe(name);
});

describe('an installed plugin', () => {
  const cache = '.claude/plugins/cache/acme/review';
  const copies = { [`${cache}/1.0.0/old.md`]: '', [`${cache}/1.1.0/new.md`]: '' };

  test('is the copy that the client has on record, for this project first', async () => {
    const machine = machineWith(copies);
    const install = (version, projectPath?) => ({
      installPath: join(machine.home, cache, version),
      projectPath,
    });
    const record = (...installs) =>
      write(machine.home, {
        '.claude/plugins/installed_plugins.json': { plugins: { 'review@acme': installs } },
      });
    record(install('1.1.0', '/elsewhere'), install('1.0.0'));
    expect(await pathsOf('review@acme', machine)).toEqual(['old.md']);
    record(install('1.0.0'), install('1.1.0', machine.root));
    expect(await pathsOf('review@acme', machine)).toEqual(['new.md']);
    await expect(pathsOf('reviw@acme', machine)).rejects.toMatchObject({
      remedy: expect.stringContaining('review@acme'),
    });
  });

  test('is not guessed among several without a record', async () => {
    const machine = machineWith(copies);
    await expect(pathsOf('review@acme', machine)).rejects.toThrow('several versions');
    write(machine.home, { [`${cache}/1.0.0/.orphaned_at`]: '1' });
    expect(await pathsOf('review@acme', machine)).toEqual(['new.md']);
  });

  test('has the hooks that its marketplace adds', async () => {
    const { files } = await captureNamed(
      'review@acme',
      machineWith({
        [`${cache}/1.0.0/on.sh`]: 'ls',
        '.claude/plugins/marketplaces/acme/.claude-plugin/marketplace.json': {
          plugins: [{ name: 'review', ...hook('${CLAUDE_PLUGIN_ROOT}/on.sh') }],
        },
      }),
    );
    expect(files.find(({ path }) => path === 'on.sh')?.calledBy).toHaveLength(1);
  });
});

test("a user's folder gives extensions, and no history or sign-in", async () => {
  const machine = machineWith({
    '.claude/settings.json': hook('~/bin/greet.sh'),
    '.claude/skills/notes/SKILL.md': skill(),
    '.claude/.credentials.json': {},
    '.claude/projects/x/memory/CLAUDE.md': '',
    '.claude/plugins/cache/acme/review/1.0.0/SKILL.md': skill(),
    'bin/greet.sh': 'echo hello',
    'work/AGENTS.md': '',
    'work/CLAUDE.local.md': '',
  });
  expect(await findInstalledExtensions(machine)).toEqual([
    '~/.claude',
    'AGENTS.md',
    'CLAUDE.local.md',
    'review@acme',
  ]);
  expect(await pathsOf('~/.claude', machine)).toEqual([
    '../bin/greet.sh',
    'settings.json',
    'skills/notes/SKILL.md',
  ]);
  expect(findProjectExtensions(machine.root)).toEqual(['AGENTS.md']);
});

test("a project's entry is not followed out of the project", async () => {
  const machine = machineWith({
    'private.md': 'private',
    'work/AGENTS.md': linkTo('../private.md'),
  });
  await expect(captureNamed('AGENTS.md', { ...machine, isProject: true })).rejects.toThrow(
    'leads out of the project',
  );
});
