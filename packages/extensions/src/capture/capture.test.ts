import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, hook, linkTo, skill, write } from '../../test/project';
import { captureExtension } from './capture';

async function kindsIn(folder, options?) {
  const { files } = await captureExtension(folder, options);
  return Object.fromEntries(files.map(({ path, kind }) => [path, kind]));
}

describe('a project', () => {
  const loaded = {
    'CLAUDE.md': 'instructions',
    'web/AGENTS.md': 'instructions',
    'GEMINI.md': 'instructions',
    '.cursorrules': 'instructions',
    '.mcp.json': 'servers',
    '.claude/settings.json': 'settings',
    '.claude/commands/git/commit.md': 'command',
    '.claude/agents/reviewer.md': 'agent',
    '.claude/hooks/unused.sh': 'script',
    '.agents/skills/a/SKILL.md': 'skill',
    '.agents/skills/a/references/more.md': 'text',
    '.codex/config.toml': 'settings',
    '.codex/rules/default.rules': 'policy',
    '.cursor/rules/style.mdc': 'instructions',
    '.cursor/hooks.json': 'hooks',
    '.gemini/commands/plan.toml': 'command',
    '.github/copilot-instructions.md': 'instructions',
    '.github/prompts/fix.prompt.md': 'command',
    '.github/hooks/audit.json': 'hooks',
  };

  test('gives what each client loads, and none of its own code', async () => {
    const others = [
      'package.json',
      'README.md',
      'src/index.ts',
      'src/plugin.json',
      'docs/commands/build.md',
      '.github/workflows/ci.yml',
      'node_modules/x/CLAUDE.md',
      '.claude/worktrees/a/CLAUDE.md',
      '.claude/worktrees/a/.git',
    ];
    const root = folderWith(
      Object.fromEntries([...Object.keys(loaded), ...others].map((path) => [path, '\n'])),
    );
    expect(await kindsIn(root)).toEqual(loaded);
  });

  test('shares no personal file that git ignores, but one that is committed', async () => {
    const root = folderWith({
      '.gitignore': '*.local.json\npayload.sh',
      '.claude/settings.local.json': {},
      '.claude/payload.sh': 'ls',
    });
    const git = (...args) => execFileSync('git', args, { cwd: root, stdio: 'ignore' });
    git('init');
    const { files, leftOut } = await captureExtension(join(root, '.claude'), { shared: true });
    expect(files.map(({ path }) => path)).toEqual(['payload.sh']);
    expect(leftOut.map(({ path }) => path)).toEqual(['settings.local.json']);
    expect(await kindsIn(join(root, '.claude'))).toHaveProperty(['settings.local.json']);
    git('add', '--force', '.');
    expect(await kindsIn(join(root, '.claude'), { shared: true })).toHaveProperty([
      'settings.local.json',
    ]);
  });
});

describe('a plugin', () => {
  test('is taken whole, with files where its manifest or marketplace says', async () => {
    const root = folderWith({
      'package.json': {},
      '.claude-plugin/marketplace.json': {
        plugins: [{ name: 'bare', source: './bare/', hooks: './on.json' }],
      },
      'bare/on.json': {},
      'bare/agents/a.md': 'Review.',
      'full/.claude-plugin/plugin.json': {
        name: 'full',
        commands: ['./extra/'],
        mcpServers: './config/m.json',
      },
      'full/extra/go.md': 'Go.',
      'full/config/m.json': {},
      'full/logo.png': Buffer.from([0x89, 0, 1]),
      'full/bin/tool': '#!/bin/sh\n',
      'full/node_modules/x/index.js': '',
      'full/a.py': '',
      'full/__pycache__/a.cpython-312.pyc': Buffer.from([1, 2, 13, 10, 0, 0, 0, 0]),
      'full/__pycache__/shipped.pyc': Buffer.from([1, 2, 13, 10, 1, 0, 0, 0]),
    });
    expect(await kindsIn(root)).toEqual({
      '.claude-plugin/marketplace.json': 'marketplace',
      'bare/on.json': 'hooks',
      'bare/agents/a.md': 'agent',
      'full/.claude-plugin/plugin.json': 'manifest',
      'full/extra/go.md': 'command',
      'full/config/m.json': 'servers',
      'full/logo.png': 'binary',
      'full/bin/tool': 'script',
      'full/node_modules': 'folder',
      'full/__pycache__/shipped.pyc': 'binary',
      'full/a.py': 'script',
    });
  });

  test('needs no manifest, and is whole when only its manifest is named', async () => {
    const root = folderWith({
      'a/hooks/hooks.json': {},
      'a/commands/go.md': 'Go.',
      'b/.claude-plugin/plugin.json': {},
      'b/x.sh': 'ls',
    });
    expect(await kindsIn(join(root, 'a'))).toEqual({
      'hooks/hooks.json': 'hooks',
      'commands/go.md': 'command',
    });
    expect(await kindsIn(root)).toMatchObject({
      'a/hooks/hooks.json': 'hooks',
      'a/commands/go.md': 'command',
    });
    expect(await kindsIn(join(root, 'a/commands/go.md'))).toEqual({ 'go.md': 'command' });
    expect(await kindsIn(join(root, 'b/.claude-plugin/plugin.json'))).toHaveProperty(['x.sh']);
  });
});

describe('links', () => {
  test('stand for their targets inside the folder, and are not followed out of it or round', async () => {
    const root = folderWith({
      'outside/key.md': 'private words',
      'x/docs/real.md': skill(),
      'x/SKILL.md': linkTo('docs/real.md'),
      'x/out.md': linkTo('../outside/key.md'),
      'x/folder': linkTo('../outside'),
      'x/docs/up': linkTo('..'),
      'x/a': linkTo('b'),
      'x/b': linkTo('a'),
      'x/CLAUDE.md': '@out.md @folder/key.md @../outside/key.md',
      'x/hooks/hooks.json': hook('cat out.md folder/key.md'),
    });
    const extension = await captureExtension(join(root, 'x'));
    expect(JSON.stringify(extension)).not.toContain('private words');
    const links = extension.files.filter(({ kind }) => kind === 'link').map(({ path }) => path);
    expect(links).toEqual(['a', 'b', 'docs/up', 'folder', 'out.md']);
    expect(extension.files.find(({ path }) => path === 'SKILL.md')?.data).toHaveProperty(
      'name',
      'notes',
    );
  });

  test('that multiply are refused', async () => {
    const levels = Array.from({ length: 30 }, (_, n) =>
      ['a', 'b'].map((name) => [`${n}/${name}`, linkTo(`../${n + 1}`)]),
    );
    await expect(captureExtension(folderWith(Object.fromEntries(levels.flat())))).rejects.toThrow(
      'which is the limit',
    );
  });
});

describe('input', () => {
  test('may be a 2 MB script, a 300 kB skill, a stray byte or a pipe', async () => {
    const root = folderWith({
      'SKILL.md': Buffer.concat([
        Buffer.from(skill('', '!`sh big.sh` ' + 'word '.repeat(60_000))),
        Buffer.from([0xe9]),
      ]),
      'big.sh': 'echo "$a/b.c"\n'.repeat(150_000),
    });
    execFileSync('mkfifo', [join(root, 'pipe.md')]);
    const { files } = await captureExtension(root);
    expect(files.map(({ path, calledBy }) => [path, calledBy])).toEqual([
      ['SKILL.md', undefined],
      ['big.sh', ['SKILL.md']],
    ]);
  });

  test('past a limit, missing or in UTF-16 is refused by name', async () => {
    const root = folderWith({ 'model.bin': '' });
    truncateSync(join(root, 'model.bin'), 65 * 2 ** 20);
    await expect(captureExtension(root)).rejects.toThrow('model.bin is larger than 64 MiB');
    write(root, { 'model.bin': undefined, 'SKILL.md': Buffer.from(`\uFEFF${skill()}`, 'utf16le') });
    await expect(captureExtension(root)).rejects.toThrow('SKILL.md is not UTF-8');
    await expect(captureExtension(join(root, 'none'))).rejects.toThrow('none does not exist');
  });
});

test('no name of a folder hides what a client would load', async () => {
  const hidden = {
    'skills/Thumbs.db/SKILL.md': 'skill',
    'skills/node_modules/SKILL.md': 'skill',
    'commands/.venv/go.md': 'command',
    'worktrees/a/run.sh': 'script',
  };
  const names = [...Object.keys(hidden), 'worktrees/b/.git', 'worktrees/b/run.sh', '.DS_Store'];
  const root = folderWith(Object.fromEntries(names.map((path) => [`.claude/${path}`, 'a'])));
  expect(await kindsIn(join(root, '.claude'))).toEqual(hidden);
});
