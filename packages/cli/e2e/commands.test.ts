import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { Folder, idsOf, withStatus } from './support';
import { poison, serving, tool } from './tools';

describe('usage', () => {
  it('prints the version, and help with examples', async () => {
    const folder = new Folder();
    expect((await folder.mcpward('-V')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
    expect((await folder.mcpward('diff', '--help')).stdout).toContain('mcpward diff old.json');
  });

  it.each([
    [[], 'Usage: mcpward'],
    [['dif'], 'Did you mean diff?'],
    [['baseline', '--force'], "unknown option '--force'"],
    [['run'], 'Run `mcpward init`'],
    [['run', '-c', 'other.yaml'], 'other.yaml'],
    [['run', '-r', 'sarrif'], 'Did you mean "sarif"?'],
    [['run', '--url', 'http://127.0.0.1/', '--', 'node'], 'Name one server'],
  ])('is exit 2 for %j', async (args, message) => {
    const { code, stdout, stderr } = await new Folder().mcpward(...args);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });

  it('gives a report even when the config is broken', async () => {
    const report = await new Folder('server:\n  comand: node\n').report('run');
    expect(report.code).toBe(2);
    expect(report.results).toMatchObject([
      { id: 'config/input', status: 'error', location: { file: 'mcpward.yaml', line: 2 } },
    ]);
  });

  it("reads a config's paths from its own folder", async () => {
    const folder = new Folder();
    folder.write('app/contract.json', { tools: [tool('notes')] });
    folder.write('app/checks.yml', { server: scripted({ contractFile: 'contract.json' }) });
    expect((await folder.mcpward('-c', 'app/checks.yml', 'baseline')).code).toBe(0);
    expect(folder.read('app/mcpward.lock.json')).toContain('notes');
  });
});

describe('init', () => {
  it('writes a config for the server on the line, and starts nothing', async () => {
    const server = scripted();
    const folder = new Folder();
    await folder.mcpward('init', '--server', 'notes', '--', server.command, ...server.args);
    expect(server.log()).toEqual([]);
    expect(await folder.report('baseline')).toMatchObject({ code: 0, servers: [{ id: 'notes' }] });
  });

  it('writes an example when it finds no server, and never overwrites', async () => {
    const folder = new Folder();
    expect((await folder.mcpward('init')).stderr).toContain('Put your own in it');
    const written = folder.read('mcpward.yaml');
    expect((await folder.mcpward('init', '--', 'other')).code).toBe(2);
    expect(folder.read('mcpward.yaml')).toBe(written);
  });
});

describe('inspect', () => {
  it('shows a contract, and prints it as it was sent', async () => {
    const tools = [tool('notes', { 'x-vendor': { kept: true } })];
    const folder = new Folder({ server: scripted(serving(...tools)) });
    expect((await folder.mcpward('inspect')).stdout).toContain('Looks up notes entries');
    expect(JSON.parse((await folder.mcpward('inspect', '--json')).stdout)).toMatchObject({ tools });
  });

  it('prints JSON for one server only', async () => {
    const folder = new Folder({ servers: { a: scripted(), b: scripted() } });
    const { code, stderr } = await folder.mcpward('inspect', '--json');
    expect(code).toBe(2);
    expect(stderr).toContain('--server');
  });
});

describe('explain', () => {
  it.each(['drift/tool_removed', 'tool_removed', 'drift-tool_removed'])('finds %s', async (id) => {
    const { stdout } = await new Folder('not: [valid').mcpward('explain', id);
    expect(stdout).toMatch(/^drift\/tool_removed \(error by default/);
  });

  it('lists a family', async () => {
    const lines = (await new Folder().mcpward('explain', 'errors')).stdout.trim().split('\n');
    expect(lines.length).toBeGreaterThan(1);
    expect(lines.filter((line) => !line.startsWith('errors/'))).toEqual([]);
  });

  it('suggests the id that was meant', async () => {
    const { code, stderr } = await new Folder().mcpward('explain', 'errors/unknown-tol');
    expect(code).toBe(2);
    expect(stderr).toContain('Did you mean "errors/unknown-tool"?');
  });
});

describe('scan', () => {
  it('only lists the configured servers', async () => {
    const server = scripted(serving(tool('notes')));
    expect((await new Folder({ server }).mcpward('scan')).code).toBe(0);
    const methods = server.requests().map(({ method }) => method);
    expect(methods).toContain('tools/list');
    expect(methods).not.toContain('tools/call');
  });

  it('takes lockfiles and contracts at once, and a bad file hides no finding', async () => {
    const folder = new Folder({ server: scripted(serving(tool('notes'))) });
    await folder.pin();
    folder.write('films.json', { tools: [tool('films', { description: poison })] });
    folder.write('package.json', { name: 'no contract' });
    const report = await folder.report('scan', 'mcpward.lock.json', 'films.json', 'package.json');
    expect(report.code).toBe(2);
    expect(report.servers.map(({ id }) => id)).toEqual(['default', 'films.json']);
    expect(idsOf(report, 'fail')).toContain('security/injection-pattern');
    expect(withStatus(report, 'error')).toMatchObject([{ location: { file: 'package.json' } }]);
  });
});
