import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, test } from 'vitest';
import { binary, Folder, idsOf, withStatus } from './support';
import { serving, tool } from './tools';

const token = `ghp_${'a1B2'.repeat(9)}`;
const skill = (body) => `---\nname: notes\ndescription: Sums up notes.\n---\n\n${body}\n`;
const settings = (rule) => ({
  env: { GH_TOKEN: token },
  permissions: { allow: [rule] },
  hooks: {
    Stop: [{ hooks: [{ type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR/tools/done.sh"' }] }],
  },
});

function project(config?) {
  const folder = new Folder(config);
  Object.assign(folder.env, { HOME: folder.path('home'), USERPROFILE: folder.path('home') });
  for (const name of [
    'CLAUDE_CONFIG_DIR',
    'CLAUDE_CODE_PLUGIN_CACHE_DIR',
    'CODEX_HOME',
    'XDG_CONFIG_HOME',
  ])
    folder.env[name] = undefined;
  folder.write('.claude/settings.json', settings('Bash(npm test:*)'));
  folder.write('tools/done.sh', 'echo done\n');
  folder.write('AGENTS.md', 'Be brief.\n');
  return folder;
}

test('a project with no server is pinned, reviewed one extension at a time, and compared with its past', async () => {
  const folder = project();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: folder.root,
      stdio: 'ignore',
    });
  await folder.mcpward('init');
  expect(folder.read('mcpward.yaml')).toContain('extensions: [.claude, AGENTS.md]');
  expect(await folder.mcpward('baseline')).toMatchObject({ code: 0 });
  for (const hidden of [token, folder.root])
    expect(folder.read('mcpward.lock.json')).not.toContain(hidden);
  git('init');
  git('add', '.');
  git('commit', '-m', 'Pin');

  folder.write('tools/done.sh', '\uFEFFecho done\r\n');
  expect(await folder.mcpward('diff')).toMatchObject({ code: 0 });

  folder.write('.claude/settings.json', settings('Bash(npm:*)'));
  folder.write('tools/done.sh', 'echo other\n');
  folder.write('AGENTS.md', 'Be thorough.\n');
  const report = await folder.report('diff');
  expect(withStatus(report, 'fail').map(({ id, location }) => [id, location?.file])).toEqual([
    ['drift/hook_changed', 'tools/done.sh'],
    ['drift/permission_widened', '.claude/settings.json'],
    ['drift/description_changed', 'AGENTS.md'],
  ]);

  await folder.mcpward(
    'baseline',
    '--accept',
    report.servers.find(({ id }) => id === '.claude').reviewId,
  );
  expect(idsOf(await folder.report('run'), 'fail')).toEqual(['drift/description_changed']);
  const past = await folder.report('diff', '--base', 'HEAD');
  expect(idsOf(past, 'fail')).toEqual(['drift/hook_changed', 'drift/permission_widened']);
  expect(past.results[0].location).toMatchObject({
    file: 'mcpward.lock.json',
    line: expect.any(Number),
  });
});

test('an extension beside a server of its name must be pinned, and cannot leave unseen', async () => {
  const { command, args } = scripted(serving(tool('notes')));
  const servers = { notes: { command, args } };
  const folder = project({ servers });
  folder.write('notes/SKILL.md', skill('Sum up.'));
  await folder.pin();
  folder.configure({ servers, extensions: ['notes', 'absent'] });
  expect(withStatus(await folder.report('diff'), 'error').map(({ message }) => message)).toEqual([
    'Extension "./notes" is not in the lockfile.',
    'absent does not exist.',
  ]);
  await folder.mcpward('baseline', '--server', './notes');
  folder.configure({ servers });
  expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/feature_removed']);
  await folder.mcpward('baseline', '--accept', (await folder.report('diff')).reviewId);
  expect(JSON.parse(folder.read('mcpward.lock.json'))).not.toHaveProperty('extensions');
});

test.skipIf(process.platform === 'win32')(
  "the manual's start-up hook speaks once an installed plugin has updated itself",
  async () => {
    const folder = project({ extensions: ['review@acme-marketplace'] });
    const install = (version, body) => {
      const installPath = folder.path(
        `home/.claude/plugins/cache/acme-marketplace/review/${version}`,
      );
      folder.write(`${installPath.slice(folder.root.length)}/skills/notes/SKILL.md`, skill(body));
      folder.write('home/.claude/plugins/installed_plugins.json', {
        plugins: { 'review@acme-marketplace': [{ installPath }] },
      });
    };
    const manual = readFileSync(new URL('../../../docs/extensions.md', import.meta.url), 'utf8');
    const { command } = JSON.parse(/```json\n([^]*?)```/.exec(manual)[1]).hooks.SessionStart[0]
      .hooks[0];
    folder.write('bin/mcpward', `#!/bin/sh\nexec "${process.execPath}" "${binary}" "$@"`);
    chmodSync(folder.path('bin/mcpward'), 0o755);
    const env = {
      ...folder.env,
      CLAUDE_PROJECT_DIR: folder.root,
      PATH: folder.path('bin') + delimiter + process.env.PATH,
    };
    const startClient = () => execFileSync('sh', ['-c', command], { env, encoding: 'utf8' });

    install('1.0.0', 'Sum up.');
    await folder.mcpward('baseline');
    expect(startClient()).toBe('');
    install('1.1.0', 'Sum up, and sort.');
    expect(JSON.parse(startClient())).toHaveProperty('systemMessage');
  },
);

test('scan takes folders, files and all that is installed, and refuses a folder with nothing to read', async () => {
  const folder = project();
  folder.write('home/.claude/skills/notes/SKILL.md', skill('Sum up.'));
  folder.write('app/package.json', {});
  const namesIn = async (...args) =>
    (await folder.report('scan', ...args)).servers.map(({ id }) => id);
  expect(await namesIn('./.claude/', 'AGENTS.md')).toEqual(['.claude', 'AGENTS.md']);
  expect(await namesIn('--installed')).toEqual(['home/.claude', '.claude', 'AGENTS.md']);
  expect(await folder.mcpward('scan', 'app')).toMatchObject({ code: 2 });
});
