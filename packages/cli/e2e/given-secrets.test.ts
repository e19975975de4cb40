import { readdirSync } from 'node:fs';
import { readLockfile, writeLockfile } from '@mcpward/lockfile';
import { scripted } from '@mcpward/fixtures/servers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { binary, Folder, idsOf } from './support';
import { poison, serving, tool } from './tools';

// Every dummy secret starts with this.
const mark = 'Zq7';
const formats = ['console', 'json', 'junit', 'sarif', 'markdown', 'github', 'html'];
const everyReport = formats.map((format) => `--reporter=${format}=out/${format}`);
const taking = (schema) => ({ inputSchema: { type: 'object', properties: { a: schema } } });

function filesIn(folder) {
  const reports = readdirSync(folder.path('out')).map((name) => `out/${name}`);
  return [...reports, 'mcpward.lock.json'].map((name) => folder.read(name));
}

async function agent(folder, entry = { command: process.execPath, args: [binary, 'guard'] }) {
  const client = new Client({ name: 'agent', version: '1.0.0' });
  const env = { ...folder.env, ...entry.env };
  await client.connect(
    new StdioClientTransport({ ...entry, env, cwd: folder.root, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  return client;
}

it('no secret that a server is given, asked for or not, is in an output or a file', async () => {
  const text = `Uses postgres://app:${mark}p@ss/1@db:5432/main via me:${mark}proxy22@proxy with ${mark}flag333.`;
  const { command, args } = scripted({
    contract: {
      serverInfo: { name: 'notes', version: text },
      tools: [tool('find', { description: text })],
    },
    replies: { 'tools/call find': { result: { content: [{ type: 'text', text }] } } },
  });
  const folder = new Folder({
    server: {
      command,
      args: [...args, '--', '--api-key', `${mark}flag333`],
      inherit_env: ['DATABASE_URL'],
    },
  });
  folder.env.DATABASE_URL = `postgres://app:${mark}p%40ss%2F1@db/main`;
  folder.env.HTTPS_PROXY = `http://me:${mark}proxy22@127.0.0.1:9`;
  const outputs = [
    await folder.mcpward('baseline', ...everyReport),
    await folder.mcpward('call', 'find'),
    await folder.mcpward('inspect', '--json'),
  ];
  expect(outputs.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(outputs[1].stdout).toContain('app:${DATABASE_URL_PASSWORD}@db:5432');
  expect(JSON.stringify([outputs, filesIn(folder)])).not.toContain(mark);
});

it('a secret that cannot be masked stops the command, and is not shown', async () => {
  const server = scripted(serving(tool('find', taking({ enum: [`${mark}dummy9`] }))));
  const folder = new Folder({ server: { ...server, env: { API_KEY: `${mark}dummy9` } } });
  const { code, stdout, stderr } = await folder.mcpward('baseline');
  expect(code).toBe(2);
  expect(stdout).toContain('${API_KEY} is in /inputSchema/properties/a/enum/0 of tool "find"');
  expect(stdout + stderr).not.toContain(mark);
  expect(folder.has('mcpward.lock.json')).toBe(false);
});

it('a variable hides no text from the scanner, and no word of a report', async () => {
  const server = scripted(serving(tool('find', { description: poison })));
  const env = { PASSPHRASE: poison, PASSWORD: 'security', TOKEN: 'severity' };
  const report = await new Folder({ server: { ...server, env } }).report('scan');
  expect(report.code).toBe(1);
  expect(idsOf(report, 'fail')).toContain('security/injection-pattern');
  expect(report.results[0]).toHaveProperty('severity');
});

it('a golden file in which a word was replaced blindly still passes', async () => {
  const result = { content: [{ type: 'text', text: 'postgres is up' }] };
  const server = scripted({ ...serving(tool('find')), replies: { 'tools/call find': { result } } });
  const folder = new Folder({
    server: { ...server, env: { POSTGRES_PASSWORD: 'postgres' } },
    suites: [{ name: 'all', cases: [{ name: 'up', tool: 'find', expect: { golden: 'up.json' } }] }],
  });
  await folder.mcpward('run', '--update-golden');
  expect(folder.read('up.json')).toContain('postgres is up');
  folder.write('up.json', folder.read('up.json').replace('postgres', '${POSTGRES_PASSWORD}'));
  expect(idsOf(await folder.report('run'), 'pass')).toContain('behavioral/golden');
});

it.each([
  'server: { command: x, env: { PASSWORD: !Zq7dummy9 } }',
  'server: { command: x, env: { PASSWORD: *Zq7dummy9 } }',
  'server: { command: x, env: { PASSWORD=Zq7dummy9 } }',
])('an error in the config `%s` quotes no secret', async (config) => {
  const { code, stderr } = await new Folder(config).mcpward('inspect');
  expect(code).toBe(2);
  expect(stderr).toMatch(/^mcpward: mcpward.yaml(?!.*Zq7)/s);
});

describe('a server whose words are also the values of variables', () => {
  const tools = [
    tool('postgres_query', {
      description: 'Queries postgres in a region such as us-east-1.',
      ...taking({ type: 'string', enum: ['us-east-1', 'eu-west-1'] }),
    }),
    tool('whoami', { description: `Tells who holds ${mark}flag333.` }),
  ];
  const instructions = 'Speaks to postgres.';

  async function pinned() {
    const { command, args } = scripted({ contract: { instructions, tools } });
    const env = { POSTGRES_PASSWORD: '${POSTGRES_PASSWORD}', AWS_REGION: '${AWS_REGION}' };
    const folder = new Folder({
      server: { command, args: [...args, '--', `--api-key=${mark}flag333`], env },
    });
    Object.assign(folder.env, { POSTGRES_PASSWORD: 'postgres', AWS_REGION: 'us-east-1' });
    expect((await folder.mcpward('baseline')).code).toBe(0);
    return folder;
  }

  async function expectHealthy(folder) {
    const diff = await folder.mcpward('diff', '--verbose');
    expect(diff).toMatchObject({ code: 0, stdout: expect.stringContaining('No drift') });
    const client = await agent(folder);
    expect(client.getInstructions()).toBe(instructions);
    expect((await client.listTools()).tools).toEqual([
      tools[0],
      { ...tools[1], description: 'Tells who holds ${API_KEY}.' },
    ]);
    const call = { name: 'postgres_query', arguments: { a: 'us-east-1' } };
    expect((await client.callTool(call)).isError).toBeFalsy();
  }

  it('passes, and works through the guard, with other values too', async () => {
    const folder = await pinned();
    await expectHealthy(folder);
    Object.assign(folder.env, { POSTGRES_PASSWORD: `${mark}strong1`, AWS_REGION: 'eu-west-1' });
    await expectHealthy(folder);
  });

  it('does so with a lock that has each value replaced blindly, and a secret left in', async () => {
    const folder = await pinned();
    const file = folder.path('mcpward.lock.json');
    const pin = (await readLockfile(file)).servers.get('default');
    const contract = JSON.parse(
      JSON.stringify(pin.contract)
        .replaceAll('postgres', '${POSTGRES_PASSWORD}')
        .replaceAll('us-east-1', '${AWS_REGION}')
        .replaceAll('${API_KEY}', `${mark}flag333`),
    );
    await writeLockfile(file, { servers: new Map([['default', { ...pin, contract }]]) });
    await expectHealthy(folder);

    folder.write('old.json', folder.read('mcpward.lock.json'));
    const outputs = [
      await folder.mcpward('baseline'),
      await folder.mcpward('diff', 'old.json', 'mcpward.lock.json'),
    ];
    expect(outputs[1].stdout).toContain('whoami');
    expect(JSON.stringify([outputs, folder.read('mcpward.lock.json')])).not.toContain(mark);
  });
});

describe('with no server running', () => {
  const secrets = { DB_PASSWORD: `${mark}env1`, API_KEY: `${mark}flag333` };
  const line = ({ command, args }) => [
    ...['--env', 'LOG_LEVEL=debug', '--env', `DB_PASSWORD=${secrets.DB_PASSWORD}`],
    ...['--', command, ...args, '--', '--api-key', secrets.API_KEY],
  ];
  const url = `https://me:${mark}word@mcp.example/mcp?token=${mark}query`;

  it('`init` and --print-config write variables, and work once those are set', async () => {
    const folder = new Folder();
    const words = line(scripted(serving(tool('find'))));
    const init = await folder.mcpward('init', ...words);
    expect(init.stderr).toContain('Set DB_PASSWORD and API_KEY');
    const { env, args } = parse(folder.read('mcpward.yaml')).server;
    expect(env).toEqual({ LOG_LEVEL: 'debug', DB_PASSWORD: '${DB_PASSWORD}' });
    expect(args.slice(-2)).toEqual(['--api-key', '${API_KEY}']);

    Object.assign(folder.env, secrets);
    expect((await folder.mcpward('baseline')).code).toBe(0);
    const printed = await folder.mcpward('guard', '--print-config', ...words);
    expect(JSON.stringify([init, printed])).not.toContain(mark);
    const entry = JSON.parse(printed.stdout.replace(/\$\{(\w+)\}/g, (_, name) => secrets[name]));
    const client = await agent(folder, entry.mcpServers.default);
    expect((await client.listTools()).tools).toHaveLength(1);
  });

  it.each([['init'], ['guard', '--print-config']])(
    '%s keeps no credential of a URL or header',
    async (...command) => {
      const folder = new Folder();
      const header = `Authorization: Bearer ${mark}header`;
      const { stdout, stderr } = await folder.mcpward(...command, '--url', url, '--header', header);
      const written = stdout || folder.read('mcpward.yaml');
      expect(written).toContain('https://me:${URL_PASSWORD}@mcp.example/mcp?token=${TOKEN}');
      expect(written).toContain('Bearer ${AUTHORIZATION}');
      expect(written + stderr).not.toContain(mark);
    },
  );

  it('`scan` shows what a client config would start, without its secrets', async () => {
    const folder = new Folder();
    const local = { command: 'sh', args: ['-c', `TOKEN=${mark}line notes --db pg://u:${mark}@db`] };
    folder.write('.mcp.json', { mcpServers: { local, remote: { type: 'http', url } } });
    const { stdout, stderr } = await folder.mcpward('scan', '.mcp.json');
    expect(stderr).toContain('TOKEN=${TOKEN} notes');
    expect(stdout + stderr).not.toContain(mark);
  });
});
