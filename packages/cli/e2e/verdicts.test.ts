import { execFileSync } from 'node:child_process';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { scripted } from '@mcpward/fixtures/servers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { binary, Folder, idsOf, withStatus } from './support';
import { serving, tool } from './tools';

const lock = 'mcpward.lock.json';
const quick = { compliance: false, errors: false };
const hinted = (name, annotations) => tool(name, { annotations });

async function pinned(server, config = {}) {
  const folder = new Folder({ server, ...config });
  await folder.pin();
  folder.configure({ server, checks: quick, ...config });
  return folder;
}

async function guarded(folder) {
  const client = new Client({ name: 'agent', version: '1.0.0' });
  onTestFinished(() => client.close());
  const entry = { command: process.execPath, args: [binary, 'guard'], cwd: folder.root };
  await client.connect(new StdioClientTransport({ ...entry, stderr: 'ignore' }));
  return client;
}

function commit(folder) {
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '--message', 'Save']]) {
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: folder.root,
      env: { PATH: process.env.PATH },
      stdio: 'pipe',
    });
  }
}

it('neither passes nor pins a server whose declared tools cannot be listed', async () => {
  const error = { code: -32001, message: 'Authentication method not supported' };
  const server = scripted({ ...serving(tool('notes')), replies: { 'tools/list': { error } } });
  const folder = new Folder({ server });
  for (const command of ['scan', 'baseline']) {
    const { code, stdout } = await folder.mcpward(command);
    expect([code, stdout]).toEqual([2, expect.stringContaining('-32001')]);
  }
  expect(folder.has(lock)).toBe(false);
});

describe('a lockfile that is missing', () => {
  it('is said to be so in a new project, and stops a run that names it', async () => {
    const server = scripted(serving(tool('notes')));
    const folder = new Folder({ server, checks: quick });
    expect(await folder.mcpward('run', '--lockfile', 'typo.json')).toMatchObject({ code: 2 });
    expect(server.log()).toEqual([]);

    const first = await folder.mcpward('run');
    expect([first.code, first.stdout]).toEqual([0, expect.stringMatching(/DRIFT WAS NOT CHECKED/)]);

    symlinkSync('nowhere.json', folder.path(lock));
    const linked = await folder.mcpward('run');
    expect([linked.code, linked.stderr]).toEqual([2, expect.stringContaining('is a link')]);
  });

  it('stops a run if git has tracked it', async () => {
    const folder = await pinned(scripted(serving(tool('notes'))));
    commit(folder);
    rmSync(folder.path(lock));
    expect((await folder.mcpward('run')).stderr).toContain('tracked by git');
    commit(folder);
    expect(await folder.mcpward('run')).toMatchObject({ code: 2 });
  });

  it('is found at the base if it has moved', async () => {
    const server = scripted(serving(tool('notes'), tool('tags')));
    const folder = await pinned(server);
    folder.write('package-lock.json', { lockfileVersion: 3, packages: {} });
    commit(folder);
    rmSync(folder.path('package-lock.json'));
    rmSync(folder.path(lock));
    server.rewrite(serving(tool('notes')));
    await folder.mcpward('baseline');
    renameSync(folder.path(lock), folder.path('moved.json'));
    const review = await folder.report('diff', '--base', 'HEAD', '--lockfile', 'moved.json');
    expect(idsOf(review, 'fail')).toEqual(['drift/tool_removed']);
  });
});

it('refuses a --server that selects nothing, and explains an empty shard', async () => {
  const folder = new Folder({ servers: { a: scripted() } });
  const named = await folder.mcpward('run', '--server', 'a', '--shard', '1/3');
  expect([named.code, named.stderr]).toEqual([2, expect.stringContaining('selects nothing')]);
  expect((await folder.mcpward('run', '--shard', '1/3')).stdout).toContain('holds no server');
});

describe('hints', () => {
  it('need a review to claim a safer tool, and are served as pinned until then', async () => {
    const server = scripted(serving(hinted('notes', { openWorldHint: false })));
    const folder = await pinned(server);
    const before = folder.read(lock);
    server.rewrite(serving(hinted('notes', { openWorldHint: false, readOnlyHint: true })));
    const refused = await folder.report('baseline');
    expect([refused.code, idsOf(refused, 'fail')]).toEqual([1, ['drift/annotation_relaxed']]);
    expect(folder.read(lock)).toBe(before);

    const { tools } = await (await guarded(folder)).listTools();
    expect(tools.map(({ annotations }) => annotations)).toEqual([{ openWorldHint: false }]);
  });

  it('that warn keep a read-only tool from being called, even once they are left out', async () => {
    const open = { readOnlyHint: true, openWorldHint: true };
    const others = [
      hinted('wiped', { readOnlyHint: true, destructiveHint: true }),
      hinted('listed', open),
      tool('plain'),
    ];
    const server = scripted(serving(hinted('web', open), ...others));
    const latency = { samples: 1, p95_budget_ms: 60_000, tools: [{ name: 'listed' }] };
    const checks = { compliance: false, latency, drift: { output: { enabled: true } } };
    const folder = await pinned(server, { checks });
    server.rewrite(serving(tool('web'), ...others, tool('added', { annotations: {} })));
    expect(await folder.mcpward('baseline')).toMatchObject({ code: 0 });

    const skips = withStatus(await folder.report('run'), 'skip').filter(
      ({ subject }) => subject.name === 'web',
    );
    expect(skips.map(({ message }) => /openWorldHint.*`checks\.(.*)`/.exec(message)?.[1])).toEqual([
      'drift.output.tools',
      'errors.tools',
      'latency.tools',
    ]);
    const sent = JSON.stringify(server.log()).replaceAll('\\', '');
    const called = ['web', 'wiped', 'listed', 'plain'].filter((name) =>
      sent.includes(`"name":"${name}"`),
    );
    expect(called).toEqual(['listed', 'plain']);
  });
});

it('shows the schema errors of a first pin, and still pins', async () => {
  const inputSchema = { $schema: 'http://json-schema.org/draft-07/schema#' };
  const folder = new Folder({ server: scripted(serving(tool('notes', { inputSchema }))) });
  const report = await folder.report('baseline');
  expect([report.code, folder.has(lock)]).toEqual([0, true]);
  expect(idsOf(report, 'warn')).toContain('schema/tool-input-schema');
});

it.each([
  ['ignored', { ignore: [{ id: 'drift/tool_removed', reason: 'Retired' }] }],
  ['of a rule that is off', { rules: { 'drift/tool_removed': 'off' } }],
])('passes a diff whose only change is %s', async (_, config) => {
  const folder = new Folder(config);
  folder.write('old.json', { tools: [tool('notes'), tool('tags')] });
  folder.write('new.json', { tools: [tool('notes')] });
  const formats = ['console', 'markdown', 'html', 'github'];
  const flags = formats.flatMap((format) => ['-r', `${format}=${format}.txt`]);
  expect(await folder.mcpward('diff', 'old.json', 'new.json', ...flags)).toMatchObject({ code: 0 });
  for (const format of formats) {
    expect(folder.read(`${format}.txt`)).toMatch(/Passed|PASSED/);
    expect(folder.read(`${format}.txt`)).not.toMatch(/nothing was checked/i);
  }
});
