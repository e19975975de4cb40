import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { Folder, idsOf, withStatus } from './support';
import { serving, tool } from './tools';

const info = `id: 'acme/rule', severity: 'error', summary: 'A summary.', help: 'Some help.'`;
const pluginWith = (members: string) =>
  `export default { name: 'acme', rules: [{ ${info}, ${members} }] };`;
const reportsEveryTool = pluginWith(`check({ contract, options, report }) {
  for (const { name } of contract.tools)
    report({ subject: { kind: 'tool', name }, message: options.message ?? 'no title' });
}`);

function project(plugin: string, config: object = {}) {
  const server = scripted(serving(tool('notes')));
  const folder = new Folder({ server, plugins: ['./acme.mjs'], ...config });
  folder.write('acme.mjs', plugin);
  return folder;
}

it('exits 2 if a plugin never finishes loading', async () => {
  const { code, stderr } = await project('await new Promise(() => {});').mcpward('scan');
  expect(code).toBe(2);
  expect(stderr).toContain('never settle');
});

describe("a plugin's rule", () => {
  it.each(['run', 'scan'])('fails %s', async (command) => {
    const report = await project(reportsEveryTool).report(command);
    expect(report.code).toBe(1);
    expect(withStatus(report, 'fail')).toMatchObject([
      { id: 'acme/rule', family: 'acme', subject: { name: 'notes' }, message: 'no title' },
    ]);
  });

  it('takes its severity and options from the config', async () => {
    const rules = { 'acme/rule': { severity: 'warning', options: { message: 'add a title' } } };
    const report = await project(reportsEveryTool, { rules }).report('scan');
    expect(withStatus(report, 'warn')).toMatchObject([{ message: 'add a title' }]);
  });

  it('is explained', async () => {
    const { stdout } = await project(reportsEveryTool).mcpward('explain', 'acme/rule');
    expect(stdout).toContain('Some help.');
  });

  it('gets a live connection in run, and is left out of scan', async () => {
    const folder = project(
      pluginWith(`needs: 'connection', async check({ connection, report }) {
        const { tools } = await connection.capture();
        report({ message: 'saw ' + tools[0].name });
      }`),
    );
    expect(withStatus(await folder.report('run'), 'fail')).toMatchObject([
      { message: 'saw notes' },
    ]);
    expect((await folder.mcpward('scan')).code).toBe(0);
  });

  it('is named when it throws, and the other rules still run', async () => {
    const report = await project(pluginWith(`check() { throw new Error('oops'); }`)).report('scan');
    expect([report.code, idsOf(report, 'error')]).toEqual([2, ['acme/rule']]);
    expect(idsOf(report, 'pass')).toContain('schema/tool-name');
  });

  it('cannot hold the process open, or outlast run_ms', async () => {
    const never = pluginWith(`check: () => new Promise(() => setInterval(() => {}, 1000))`);
    const folder = project(never, { timeouts: { run_ms: 1500 } });
    folder.write('tools.json', { tools: [] });
    const { code, stdout } = await folder.mcpward('scan', 'tools.json');
    expect(code).toBe(2);
    expect(stdout).toContain('timeouts.run_ms');
  });
});

describe('loading', () => {
  it("finds a package from the config's folder", async () => {
    const folder = project('', { plugins: ['@acme/rules'] });
    const exports = { '.': { import: './main.js' } };
    folder.write('node_modules/@acme/rules/package.json', { type: 'module', exports });
    folder.write('node_modules/@acme/rules/main.js', reportsEveryTool);
    expect(idsOf(await folder.report('scan'), 'fail')).toEqual(['acme/rule']);
  });

  it.each([
    ['export default {', 'Unexpected end'],
    ['export const rules = [];', 'no default export'],
    [pluginWith('check: 1'), 'acme/rule must have a "check" function'],
    [pluginWith(`id: 'plain', check() {}`), 'rules[0] needs an id'],
    [pluginWith(`id: 'security/mine', check() {}`), 'built-in family'],
  ])('names a broken plugin: %s', async (source, cause) => {
    const { code, stderr } = await project(source).mcpward('run');
    expect(code).toBe(2);
    expect(stderr).toMatch(/^mcpward: mcpward\.yaml:\d+:\d+: The plugin \.\/acme\.mjs/);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
