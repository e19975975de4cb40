import { scripted } from '@mcpward/fixtures/servers';
import { expect, it } from 'vitest';
import { Folder, withStatus } from './support';
import { serving, tool } from './tools';

it('says that a Codex config has no servers', async () => {
  const folder = new Folder();
  folder.write('.codex/config.toml', 'model = "any"\n');
  const { code, stdout } = await folder.mcpward('scan', '.codex/config.toml');
  expect(code).toBe(2);
  expect(stdout).toContain('lists no MCP servers');
});

it('points at the line of a plugin that throws', async () => {
  const folder = new Folder({ import: ['.mcp.json'], plugins: ['./rule.mjs'] });
  const { command, args } = scripted(serving(tool('notes')));
  folder.write('.mcp.json', { mcpServers: { notes: { command, args } } });
  folder.write(
    'rule.mjs',
    `export default { name: 'acme', rules: [{ id: 'acme/a', severity: 'error', summary: 'A.', help: 'A.',
      check() { throw new Error('oops'); } }] };`,
  );
  expect(withStatus(await folder.report('scan'), 'error')).toMatchObject([
    { id: 'acme/a', location: { file: 'rule.mjs', line: 2 } },
  ]);
});

it('names the golden files that it wrote', async () => {
  const suites = [
    { tool: 'notes', cases: [{ name: 'finds', expect: { golden: 'golden/notes.json' } }] },
  ];
  const folder = new Folder({ server: scripted(serving(tool('notes'))), suites });
  expect((await folder.mcpward('run', '--update-golden')).stdout).toContain(
    'Wrote golden/notes.json',
  );
  expect((await folder.mcpward('run', '--update-golden')).stdout).toContain('No golden file');
});

it('takes a server that two clients spell differently for one, and leaves out those that it should', async () => {
  const folder = new Folder({
    import: ['.mcp.json', '.vscode/mcp.json'],
    servers: { figma: { skip: 'Needs a desktop app' } },
  });
  const { command, args } = scripted(serving(tool('notes')));
  folder.write('setup.cjs', '');
  const notes = (path) => ({ command, args: ['--require', path, ...args] });
  folder.write('.mcp.json', {
    mcpServers: { notes: notes('./setup.cjs'), figma: {}, crm: { type: 'http', url: '' } },
  });
  folder.write('.vscode/mcp.json', { servers: { notes: notes('${workspaceFolder}/setup.cjs') } });
  const report = await folder.report('scan');
  expect(report).toMatchObject({ code: 0, servers: [{ id: 'notes' }] });
  expect(withStatus(report, 'skip').filter(({ family }) => family === 'config')).toMatchObject([
    { server: 'crm', message: expect.stringContaining('empty') },
    { server: 'figma', message: expect.stringContaining('Needs a desktop app') },
  ]);
});

it('tells of tools that arrive too late, and of the setting that waits for them', async () => {
  const becomes = { ...serving(tool('notes'), tool('books')), afterMs: 1000, announce: true };
  const server = scripted({
    ...serving(tool('notes')),
    replies: { 'tools/list': [{ becomes }, {}] },
  });
  const folder = new Folder({ server });
  expect((await folder.mcpward('baseline')).stdout).toMatch(
    /too late to be pinned: books[^]*settle_ms: 3000/,
  );
});
