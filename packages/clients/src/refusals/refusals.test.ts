import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderWith } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { readClientConfig } from '..';

const servers = { a: { command: 'x', args: ['${WORD}'] }, b: { url: 'https://B.example.com/mcp' } };
const toml = '[mcp_servers.a]\ncommand = "x"\n[mcp_servers.b]\nurl = "https://b.example.com"\n';

/** The servers that would be started. `<project>` stands for the project's folder, and `<slug>` for Cursor's name of it. */
async function started(config, files, options = {}) {
  const root = folderWith({ 'project/README.md': '' });
  const [project, home] = [join(root, 'project'), join(root, 'home')];
  const fill = (text) =>
    text.replaceAll('<project>', project.replaceAll('\\', '/')).replace(
      '<slug>',
      project
        .split(/[^a-z\d]+/i)
        .filter(Boolean)
        .join('-'),
    );
  const pathOf = (name) =>
    name.startsWith('~') ? join(home, fill(name.slice(2))) : join(project, name);
  const key = /vscode/.test(config) ? 'servers' : /opencode/.test(config) ? 'mcp' : 'mcpServers';
  const own = config.endsWith('.toml') ? toml : { [key]: servers, ...files[config] };
  for (const [name, content] of Object.entries({ ...files, [config]: own })) {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(
      pathOf(name),
      fill(typeof content === 'string' ? content : JSON.stringify(content)),
    );
  }
  const env = { WORD: 'w', ProgramFiles: join(home, 'programs') };
  const machine = { env, home, platform: 'linux', projectRoot: project };
  const entries = await readClientConfig(pathOf(config), { ...machine, ...options });
  return entries.flatMap(({ kind, name }) => (kind === 'disabled' ? [] : name)).join('');
}

const user = '~/.claude/settings.json';
const managed = '~/programs/ClaudeCode';
const state = (project) => ({ '~/.claude.json': { projects: { '<project>': project } } });
const gemini = '.gemini/settings.json';

test.for([
  ['.mcp.json', {}, 'ab'],
  ['.mcp.json', { '.claude/settings.local.json': { disabledMcpjsonServers: ['a'] } }, 'b'],
  [
    '.mcp.json',
    { '.claude/settings.json': '\uFEFF{ // No.\r\n"disabledMcpjsonServers": ["a",], }' },
    'b',
  ],
  ['.mcp.json', { [user]: { disabledMcpjsonServers: ['b'], enabledMcpjsonServers: ['b'] } }, 'a'],
  ['.mcp.json', state({ disabledMcpjsonServers: ['a'] }), 'b'],
  ['.mcp.json', state({ disabledMcpServers: ['a'] }), 'b'],
  ['~/.claude.json', state({ disabledMcpServers: ['a'] }), 'b'],
  ['~/.claude.json', { [user]: { disabledMcpjsonServers: ['a'] } }, 'ab'],
  ['.mcp.json', { [user]: { deniedMcpServers: [{ serverName: 'a' }] } }, 'b'],
  ['.mcp.json', { [user]: { deniedMcpServers: [{ serverCommand: ['x', 'w'] }] } }, 'b'],
  ['.mcp.json', { [user]: { deniedMcpServers: [{ serverCommand: ['x'] }] } }, 'ab'],
  ['.mcp.json', { [user]: { deniedMcpServers: [{ serverUrl: '*://*.example.com' }] } }, 'a'],
  [
    '.mcp.json',
    { [user]: { deniedMcpServers: [{ serverUrl: 'https://b.example.com/MCP' }] } },
    'ab',
  ],
  ['.mcp.json', { [user]: { allowedMcpServers: [] } }, ''],
  ['.mcp.json', { [user]: { allowedMcpServers: ['a'] } }, 'ab'],
  [
    '.mcp.json',
    {
      [user]: {
        allowedMcpServers: [{ serverName: 'a' }, { serverName: 'b' }, { serverUrl: 'https://c/*' }],
      },
    },
    'a',
  ],
  [
    '.mcp.json',
    {
      [user]: { allowedMcpServers: [{ serverName: 'a' }] },
      [`${managed}/managed-settings.d/1.json`]: {
        allowedMcpServers: [{ serverName: 'b' }],
        allowManagedMcpServersOnly: true,
      },
    },
    'b',
  ],
  ['.mcp.json', { [`${managed}/managed-mcp.json`]: { mcpServers: {} } }, ''],
  [`${managed}/managed-mcp.json`, {}, 'ab'],
  ['.cursor/mcp.json', { [user]: { disabledMcpjsonServers: ['a'] } }, 'ab'],
  ['.cursor/mcp.json', { '~/.cursor/projects/<slug>/mcp-disabled.json': ['a'] }, 'b'],
  [gemini, { [gemini]: { mcp: { excluded: ['b'] } } }, 'a'],
  [gemini, { [gemini]: { mcp: { allowed: ['b'] } } }, 'b'],
  [gemini, { [gemini]: { mcp: { allowed: [] } } }, 'ab'],
  [gemini, { [`~/${gemini}`]: { mcp: { allowed: ['a'] } } }, 'a'],
  [`~/${gemini}`, { [gemini]: { mcp: { excluded: ['a'] } } }, 'b'],
  [gemini, { '~/.gemini/mcp-server-enablement.json': { a: { enabled: false } } }, 'b'],
  [
    gemini,
    { '~/.gemini/trustedFolders.json': { '/': 'TRUST_FOLDER', '<project>': 'DO_NOT_TRUST' } },
    '',
  ],
  [
    gemini,
    { '~/.gemini/trustedFolders.json': { '<project>': 'TRUST_FOLDER', '/': 'DO_NOT_TRUST' } },
    'ab',
  ],
  ['~/.codex/config.toml', { '.codex/config.toml': '[mcp_servers.a]\nenabled = false' }, 'b'],
  [
    '.codex/config.toml',
    { '~/.codex/config.toml': '[projects."<project>"]\ntrust_level = "untrusted"' },
    '',
  ],
  [
    '~/.config/opencode/opencode.json',
    { 'opencode.json': { mcp: { b: { enabled: false } } } },
    'a',
  ],
  [
    '~/.copilot/mcp-config.json',
    { '~/.copilot/settings.json': { disabledMcpServers: ['a'] } },
    'b',
  ],
  ['.vscode/mcp.json', { '~/.config/Code/User/settings.json': { 'chat.mcp.access': 'none' } }, ''],
  ['.vscode/mcp.json', { '.vscode/settings.json': '' }, 'ab'],
])('of %s with %j, "%s" start', async ([config, files, expected]) => {
  expect(await started(config, files)).toBe(expected);
});

const unasked = { '~/notes/.claude-plugin/plugin.json': { defaultEnabled: false } };
const overrides = (...list) => ({
  '~/.gemini/extensions/extension-enablement.json': { 'notes@acme': { overrides: list } },
});

test.for([
  [
    '.mcp.json',
    { [user]: { enabledPlugins: { 'notes@acme': false }, disabledMcpjsonServers: [] } },
    '',
  ],
  ['.mcp.json', { [user]: { disabledMcpjsonServers: ['a'] } }, 'ab'],
  ['.mcp.json', state({ disabledMcpServers: ['plugin:notes:a', 'b'] }), 'b'],
  ['.mcp.json', unasked, ''],
  [
    '.mcp.json',
    { ...unasked, '.claude/settings.json': { enabledPlugins: { 'notes@acme': true } } },
    'ab',
  ],
  ['gemini-extension.json', overrides('!/*'), ''],
  ['gemini-extension.json', overrides('!/*', '*<project>/'), 'ab'],
])('of the %s of an installed plugin with %j, "%s" start', async ([config, files, expected]) => {
  expect(await started(join('~/notes', config), files, { plugin: 'notes@acme' })).toBe(expected);
});

test('nothing starts while settings that could reject it are broken', async () => {
  await expect(
    started('.mcp.json', { [user]: '{\n"disabledMcpjsonServers": [' }),
  ).rejects.toMatchObject({
    message: expect.stringContaining('which servers the client rejects'),
    location: { line: 2 },
  });
});
