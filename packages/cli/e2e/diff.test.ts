import { fileURLToPath } from 'node:url';
import { filesystem, scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { Folder, idsOf, withStatus } from './support';
import { serving, tool } from './tools';

const lock = 'mcpward.lock.json';

describe('diff, live', () => {
  it('catches a real upgrade of the filesystem server', async () => {
    const old = fileURLToPath(import.meta.resolve('server-filesystem-2025/dist/index.js'));
    const folder = new Folder({ server: { command: process.execPath, args: [old, '.'] } });
    await folder.mcpward('baseline');
    expect((await folder.mcpward('diff')).code).toBe(0);

    folder.configure({ server: filesystem('.') });
    const report = await folder.report('diff');
    expect(report.code).toBe(1);
    const failed = withStatus(report, 'fail').map(({ id, subject }) => `${subject.name} ${id}`);
    expect(failed).toContain('write_file drift/annotation_relaxed');
    expect(failed.filter((failure) => !failure.endsWith('annotation_relaxed'))).toEqual([
      'secure-filesystem-server drift/implementation_changed',
      'move_file drift/annotation_changed',
      'read_media_file drift/description_changed',
      'read_media_file drift/breaking_schema_change',
    ]);
  });

  it('needs a lockfile, and starts nothing without one', async () => {
    const server = scripted();
    const { code, stderr } = await new Folder({ server }).mcpward('diff');
    expect(code).toBe(2);
    expect(stderr).toMatch(/no lockfile[^]*mcpward baseline/);
    expect(server.log()).toEqual([]);
  });

  it('prints the text of a new tool in full', async () => {
    const server = scripted(serving(tool('notes')));
    const folder = new Folder({ server });
    await folder.pin();
    const description = `${'Lists the films of one year. '.repeat(40)}It ends here.`;
    server.rewrite(serving(tool('notes'), tool('films', { description })));
    const { code, stdout } = await folder.mcpward('diff');
    expect(code).toBe(0);
    expect(stdout).toContain('It ends here.');
  });

  it('compares by hash with full_text: false', async () => {
    const server = scripted(serving(tool('notes', { description: 'A private wording.' })));
    const folder = new Folder({ server, checks: { drift: { full_text: false } } });
    await folder.mcpward('baseline');
    expect(folder.read(lock)).not.toContain('private wording');
    expect((await folder.mcpward('diff')).code).toBe(0);
    server.rewrite(serving(tool('notes')));
    expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/description_changed']);
  });
});

describe('diff OLD NEW', () => {
  const limited = (maximum: number) =>
    tool('notes', {
      inputSchema: { type: 'object', properties: { limit: { type: 'integer', maximum } } },
    });

  it('reads a bare list and a JSON-RPC reply, and gives a witness', async () => {
    const folder = new Folder();
    folder.write('old.json', { tools: [limited(100)] });
    folder.write('new.json', { jsonrpc: '2.0', id: 1, result: { tools: [limited(50)] } });
    const report = await folder.report('diff', 'old.json', 'new.json');
    expect(report.code).toBe(1);
    expect(withStatus(report, 'fail')).toMatchObject([
      { id: 'drift/breaking_schema_change', witness: { side: 'input', value: { limit: 51 } } },
    ]);
    expect((await folder.mcpward('diff', 'new.json', 'old.json')).code).toBe(0);
  });

  it('finds no change between a lockfile and what inspect saved', async () => {
    const folder = new Folder({ servers: { notes: scripted(serving(tool('notes'))) } });
    await folder.mcpward('baseline');
    await folder.mcpward('inspect', '--json', '--out', 'contract.json');
    const report = await folder.report('diff', lock, 'contract.json');
    expect(report.code).toBe(0);
    expect(report.reviewId).toBeUndefined();
    expect(report.results.filter(({ risk }) => risk)).toEqual([]);
  });

  it('needs none of the secrets of the config', async () => {
    const folder = new Folder({ server: { command: 'x', env: { KEY: '${NOT_SET_ANYWHERE}' } } });
    folder.write('tools.json', { tools: [tool('notes')] });
    expect((await folder.mcpward('diff', 'tools.json', 'tools.json')).code).toBe(0);
  });

  it.each([
    [['tools.json'], 'takes two files'],
    [['tools.json', 'missing.json'], 'missing.json'],
    [['tools.json', 'other.json'], 'other.json'],
  ])('refuses %j', async (files, message) => {
    const folder = new Folder();
    folder.write('tools.json', { tools: [] });
    folder.write('other.json', { name: 'a package' });
    const { code, stderr } = await folder.mcpward('diff', ...files);
    expect(code).toBe(2);
    expect(stderr).toContain(message);
  });
});

describe('drift in run', () => {
  it('is skipped with no lockfile, unless the config asks for it', async () => {
    const folder = new Folder({ server: scripted() });
    expect(idsOf(await folder.report('run'), 'skip')).toContain('drift/lock');
    folder.configure({ server: scripted(), checks: { drift: true } });
    const report = await folder.report('run');
    expect([report.code, idsOf(report, 'error')]).toEqual([2, ['drift/lock']]);
  });

  it('is checked whenever there is a lockfile, unless it is off', async () => {
    const server = scripted(serving(tool('notes')));
    const folder = new Folder({ server });
    await folder.pin();
    server.rewrite(serving());
    expect(idsOf(await folder.report('run'), 'fail')).toEqual(['drift/tool_removed']);
    folder.configure({ server, checks: { drift: false } });
    expect((await folder.mcpward('run')).code).toBe(0);
  });
});
