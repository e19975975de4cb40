import { join, relative } from 'node:path';
import { clientSamples } from '@mcpward/fixtures/client-configs';
import { folderWith } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { findInstalledConfigs, findProjectConfigs, isClientConfig } from '.';

const servers = (key = 'mcpServers') => JSON.stringify({ [key]: { a: { command: 'x' } } });
const within = (root, found) =>
  found
    .map(({ file, client }) => `${client}: ${relative(root, file).replaceAll('\\', '/')}`)
    .filter((line) => !line.includes('../'));

test.each(clientSamples)('the $name sample is recognised', async ({ folder, config, client }) => {
  const file = join(folder, config);
  expect(await isClientConfig(file)).toBe(true);
  const hasProjectFile = client !== 'Claude Desktop' && client !== 'Windsurf';
  expect(await findProjectConfigs(folder)).toEqual(hasProjectFile ? [{ file, client }] : []);
});

test('settings without servers are passed over, and a broken list of servers is not', async () => {
  const root = folderWith({
    '.mcp.json': '{"mcpServers":{}}',
    '.vscode/settings.json': '{"editor.tabSize": 2 "oops": 1}',
    '.gemini/settings.json': '{"mcp":{"excluded":[]}}',
    '.cursor/mcp.json': '{"mcpServers":',
  });
  expect(within(root, await findProjectConfigs(root))).toEqual(['Cursor: .cursor/mcp.json']);
});

test.each([
  ['linux', 'Claude Desktop: .config/Claude/claude_desktop_config.json', servers()],
  ['darwin', 'VS Code: Library/Application Support/Code/User/mcp.json', servers('servers')],
  ['win32', 'Claude Desktop: AppData/Roaming/Claude/claude_desktop_config.json', servers()],
  [
    'win32',
    'Claude Desktop: Local/Packages/Claude_x1/LocalCache/Roaming/Claude/claude_desktop_config.json',
    servers(),
  ],
  ['linux', 'Codex: codex/config.toml', '[mcp_servers.a]\ncommand = "x"'],
  ['linux', 'OpenCode: .config/opencode/opencode.json', servers('mcp')],
  ['linux', 'VS Code: .config/Code/User/profiles/1a2b/mcp.json', servers('servers')],
  ['linux', 'Copilot: .copilot/mcp-config.json', servers()],
  ['linux', 'Cursor: .cursor/mcp.json', servers()],
  ['linux', 'Claude Code: .mcp.json', servers()],
])('on %s finds %s', async (platform, expected, content) => {
  const home = folderWith({ [expected.split(': ')[1]]: content });
  const empty = { XDG_CONFIG_HOME: '', APPDATA: '', CLAUDE_CONFIG_DIR: '' };
  const env = { ...empty, LOCALAPPDATA: join(home, 'Local'), CODEX_HOME: join(home, 'codex') };
  const found = await findInstalledConfigs({ env, home, platform, cwd: home });
  expect(within(home, found)).toEqual([expected]);
});

test.each([
  ['mcpward.lock.json', '{"lockfileVersion":1,"servers":{"a":{"command":"x"}}}'],
  ['tools.json', '{"tools":[]}'],
  ['package.json', '{"repository":{"url":"https://example.com"}}'],
  ['openapi.json', '{"servers":[{"url":"https://example.com"}]}'],
  ['broken.json', '{'],
])('%s is no client config', async (name, content) => {
  expect(await isClientConfig(join(folderWith({ [name]: content }), name))).toBe(false);
});
