import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, hook, linkTo } from '../../test/project';
import { captureExtension } from './capture';

async function outsideFiles(files, path = '.claude') {
  const project = folderWith(files);
  const extension = await captureExtension(join(project, path), { project });
  return extension.files
    .filter((file) => file.path.startsWith('../'))
    .map((file) => file.path.slice(3));
}

const tools = {
  'tools/check.sh': 'echo checked',
  'tools/my check.sh': 'echo checked',
  'tools/check.js': '',
  'tools/check.py': '',
  'tools/check': '#!/bin/sh',
  'tools/check.txt': 'echo checked',
  'tools/line.cfg': 'echo checked',
  'app/__main__.py': '',
  'pack/package.json': { main: 'm.js' },
  'pack/m.js': '',
  'cmd/main.go': '',
  'README.md': 'Read me.',
  Makefile: 'all:',
  '.env': 'A=1',
  'node_modules/.bin/lint': '#!/bin/sh',
};

test.each([
  ['tools/check.sh', ['tools/check.sh']],
  ['"$CLAUDE_PROJECT_DIR"/tools/check.sh --fast', ['tools/check.sh']],
  ['bash "${CLAUDE_PROJECT_DIR:-.}/tools/my check.sh"', ['tools/my check.sh']],
  ['tools/my\\ check.sh', ['tools/my check.sh']],
  ['$(git rev-parse --show-toplevel)/tools/check', ['tools/check']],
  ['cd tools && ./check.sh', ['tools/check.sh']],
  [`sh -c 'true; node tools/check.js|cat'`, ['tools/check.js']],
  ['pwsh -File .\\tools\\check.txt', ['tools/check.txt']],
  ['bash < tools/check.txt', ['tools/check.txt']],
  ['uv run python -m tools.check', ['tools/check.py']],
  ['true && tools/check.txt', ['tools/check.txt']],
  ['bash -eu tools/check.txt', ['tools/check.txt']],
  ['eval "$(cat tools/line.cfg)"', ['tools/line.cfg']],
  ['cat tools/line.cfg | sh', ['tools/line.cfg']],
  [`python3 -c "exec(open('tools/line.cfg').read())"`, ['tools/line.cfg']],
  ['cat tools/line.cfg | python3 -c "print(input())"', []],
  [
    'for f in "$CLAUDE_PROJECT_DIR"/tools/*.sh; do . "$f"; done',
    ['tools/check.sh', 'tools/my check.sh'],
  ],
  ['for f in tools/*.js; do "$f"; done', ['tools/check.js']],
  ['for f in tools/*.js; do eslint "$f"; done', []],
  ['run-parts app', ['app/__main__.py']],
  ['go run ./cmd', ['cmd/main.go']],
  ['node pack', ['pack/m.js', 'pack/package.json']],
  ['python3 app', ['app/__main__.py']],
  ['make lint', ['Makefile']],
  ['cat README.md', ['README.md']],
  ['prettier --check README.md > tools/check.sh', []],
  ['source .env && node_modules/.bin/lint', []],
])('a hook `%s` calls %j', async (command, called) => {
  expect(await outsideFiles({ ...tools, '.claude/settings.json': hook(command) })).toEqual(called);
});

test('calls are followed through scripts, in each language and in a circle', async () => {
  const called = {
    'a/start.sh': '. "$(dirname "$0")/lib.sh"\n# old: unused.sh\npython3 b/main.py',
    'a/lib.sh': 'node c/main.mjs; a/start.sh',
    'lib/far.py': '',
    'c/table.json': '{}',
    'b/main.py': 'sys.path.append("lib")\nimport os, helper, far\nfrom pack import (\n  part,\n)',
    'b/helper.py': '',
    'b/pack/__init__.py': '',
    'b/pack/part.py': 'from . import near',
    'b/pack/near.py': '',
    'c/main.mjs': `import x from './x.js'; spawn(join(here, 'deep', 'y.js'))`,
    'c/x.ts': `require('./table.json')`,
    'c/deep/y.js': '',
  };
  const files = { ...called, 'a/unused.sh': '', '.claude/settings.json': hook('a/start.sh') };
  expect(await outsideFiles(files)).toEqual(Object.keys(called).sort());
});

test('a status line, a server and a command in a skill call files too, also through a link', async () => {
  const files = {
    ...tools,
    '.claude/settings.json': { statusLine: { type: 'command', command: '.claude/line.sh' } },
    '.claude/line.sh': linkTo('../tools/check.sh'),
    '.claude/commands/go.md': 'State: !`python3 tools/check.py`',
    '.claude/agents/a.md':
      '---\nmcpServers:\n  - own: { command: node, args: [tools/check.js] }\n---\n',
  };
  expect(await outsideFiles(files)).toEqual(['tools/check.js', 'tools/check.py', 'tools/check.sh']);
});

test("a plugin's own script is not mistaken for the project's, and one in the home is said to be unread", async () => {
  const scripts = { 'scripts/on.py': 'import utils', 'utils.py': '' };
  const project = folderWith({
    ...scripts,
    'p/scripts/on.py': 'import utils',
    'p/hooks/hooks.json': hook('python3 ${CLAUDE_PLUGIN_ROOT}/scripts/on.py; "$HOME"/bin/x.sh'),
  });
  const { files, leftOut } = await captureExtension(join(project, 'p'), { project });
  expect(files.map(({ path }) => path)).toEqual(['hooks/hooks.json', 'scripts/on.py']);
  expect(leftOut.map(({ path }) => path)).toEqual(['~/bin/x.sh']);
});

test('imports are followed five deep, but not from code, and keep no text that is not prose', async () => {
  const chain = Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((n) => [`docs/${n}.md`, `See @${n + 1}.md.`]),
  );
  const project = folderWith({
    ...chain,
    'CLAUDE.md': '@docs/1.md, @.npmrc and me@b.md\n`@a.md`\n```\n@b.md\n```\n@~/own.md',
    'a.md': '',
    'b.md': '',
    '.npmrc': 'x',
  });
  const { files, leftOut } = await captureExtension(join(project, 'CLAUDE.md'));
  expect(files.map(({ path, kind }) => `${path} ${kind}`)).toEqual([
    '.npmrc data',
    ...['CLAUDE.md', ...Object.keys(chain).slice(0, 5)].map((path) => `${path} instructions`),
  ]);
  expect(leftOut.map(({ path }) => path)).toEqual(['~/own.md']);
});

test.each([
  ['.claude', '.claude/settings.json', { env: { PATH: 'bin:/usr/bin:$PATH' } }, 'bin/git'],
  ['.codex', '.codex/config.toml', 'model_instructions_file = "../docs/a.md"', 'docs/a.md'],
  ['.gemini', '.gemini/settings.json', { context: { fileName: ['NOTES.md'] } }, 'NOTES.md'],
  ['.cursor', '.cursor/rules/a.mdc', 'Follow @docs/a.md', 'docs/a.md'],
])('%s: what %s makes a client load is taken too', async (folder, path, content, loaded) => {
  expect(await outsideFiles({ [path]: content, [loaded]: 'a' }, folder)).toEqual([loaded]);
});
