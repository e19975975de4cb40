import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { clientSamples } from '@mcpward/fixtures/client-configs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readClientConfig } from '../read';
import { asStarted } from './as-started';
import { unwrapConfig, wrapConfig } from './rewrite';

const options = { env: { TEAM: 'red' }, home: '/nobody', mayPrompt: true };
const guardOf = ({ name }) => ['mcpward', 'guard', name, '--from', 'here'];

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'mcpward-wrap-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function saved(name, text) {
  const file = join(scratch(), name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

async function apply(rewriting) {
  const { texts, outcomes } = await rewriting;
  for (const [file, text] of texts) writeFileSync(file, text);
  return outcomes;
}

const serversIn = async (file) =>
  (await readClientConfig(file, options)).map(({ name, kind, server, variables }) => ({
    name,
    kind,
    server,
    variables,
  }));

/** Wraps twice and unwraps, and gives the wrapped text. */
async function roundTrip(file) {
  const [before, servers] = [readFileSync(file, 'utf8'), await serversIn(file)];
  const outcomes = await apply(wrapConfig(file, options, guardOf));
  expect(outcomes.filter(({ status }) => status !== 'changed')).toEqual([]);
  const wrapped = readFileSync(file, 'utf8');
  expect((await readClientConfig(file, options)).every(({ isGuarded }) => isGuarded)).toBe(true);
  expect(await serversIn(file)).toEqual(servers);
  expect((await wrapConfig(file, options, guardOf)).texts.size).toBe(0);
  await apply(unwrapConfig(file, options));
  expect(readFileSync(file, 'utf8')).toBe(before);
  return wrapped;
}

describe.each(clientSamples)('the config of $name', ({ folder, config }) => {
  it.each([
    ['as it is', (text) => text],
    [
      'with a BOM, CRLF and tabs',
      (text) => `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`,
    ],
  ])('holds the same servers when wrapped, and comes back %s', async (_, save) => {
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    const file = join(copy, config);
    writeFileSync(file, save(readFileSync(file, 'utf8')));
    expect(await roundTrip(file)).not.toMatch(/"(?:headers|httpUrl|serverUrl|url)":|^url =/m);
  });
});

describe('an entry that has a guard', () => {
  const plain = 'mcpward guard notes --from here';
  const configOf = (line) => {
    const [command, ...args] = line.split(' ');
    return saved('.mcp.json', JSON.stringify({ mcpServers: { notes: { command, args } } }));
  };

  it.each([
    [`${plain} --log a --strict`, [], `${plain} --log a --strict`],
    [`${plain} --log a --observe`, [], `${plain} --log a`],
    [`${plain} --log a --observe`, ['--strict'], `${plain} --strict`],
    ['npx -y mcpward guard notes --strict', [], `${plain} --strict`],
    ['mcpward guard notes --dir sub', [], 'mcpward guard notes --dir sub'],
    ['mcpward guard other', ['--strict'], 'mcpward guard other'],
    ['pnpm exec mcpward guard notes', [], 'pnpm exec mcpward guard notes'],
  ])('`%s`, wrapped with %j, becomes `%s`', async (before, flags, after) => {
    const file = configOf(`${before} -- node notes.js`);
    const replacesFlags = flags.length > 0;
    await apply(wrapConfig(file, options, (one) => [...guardOf(one), ...flags], { replacesFlags }));
    const { command, args } = JSON.parse(readFileSync(file, 'utf8')).mcpServers.notes;
    expect([command, ...args].join(' ')).toBe(`${after} -- node notes.js`);
  });

  it.each(clientSamples)(
    'takes new flags in $name, and still comes back',
    async ({ folder, config }) => {
      const copy = scratch();
      cpSync(folder, copy, { recursive: true });
      const file = join(copy, config);
      const before = readFileSync(file, 'utf8');
      await apply(wrapConfig(file, options, guardOf));
      const strict = (one) => [...guardOf(one), '--strict'];
      const outcomes = await apply(wrapConfig(file, options, strict, { replacesFlags: true }));
      expect(outcomes.filter(({ status }) => status !== 'changed')).toEqual([]);
      await apply(unwrapConfig(file, options));
      expect(readFileSync(file, 'utf8')).toBe(before);
    },
  );

  it('is a failure if it protects nothing and does not hold its server', async () => {
    const { outcomes } = await wrapConfig(configOf('npx mcpward guard notes'), options, guardOf);
    expect(outcomes).toMatchObject([{ status: 'failed' }]);
  });
});

const entries = [
  { command: 'notes' },
  { command: 'node "my notes.js" --all', args: [] },
  { args: ['--', 8080, 'guard'], cwd: '../elsewhere', command: 'notes', env: {} },
  { command: 'notes', args: null },
  { transport: { type: 'stdio', command: 'notes', args: ['a'] } },
  { transport: { type: 'sse', url: 'https://a.example/sse' } },
  {
    transport: 'streamable-http',
    url: 'https://a.example',
    headers: {},
    env: { A: 'b' },
    args: [],
  },
  { url: 'https://a.example/${TEAM}' },
  {
    headers: { 'X-Api_Key': '${TEAM}', B: 'c' },
    url: 'https://a.example/?token=8f14e45fceea167a5a36',
    type: 'sse',
  },
];

it.each(entries)('gives back %j in any layout', async (entry) => {
  const config = { mcpServers: { notes: entry, last: { command: 'x' } } };
  const spread = JSON.stringify(config, null, 4);
  const commented = spread.replace(/([^{[,\s])\n/g, '$1,\n').replaceAll('\n', ' // why\n');
  for (const text of [JSON.stringify(config), spread, commented.replaceAll('/a.ex', '\\/a.ex')])
    await roundTrip(saved('.mcp.json', text));
});

it.each([
  "[mcp_servers.a] # ours\n  command = 'C:\\bin\\a' # why\n  args = [\n    'x', # one\n  ]\n",
  '[mcp_servers]\na.command = "a"\nb = { url = "https://b.example", http_headers = { X-Id = "1" } }',
  '[mcp_servers."a b"]\nurl = "https://a.example"\n[mcp_servers."a b".http_headers]\nX-Id = "1"\n',
  '[mcp_servers.a]\nurl = "https://a.example"\nenv_http_headers = { X-Team = "TEAM" }\n',
])('gives back the TOML %j', async (text) => {
  await roundTrip(saved('.codex/config.toml', text));
});

it('keeps what may be secret off the command line', async () => {
  const text = JSON.stringify({ mcpServers: { a: entries.at(-1) } });
  const { args, env } = JSON.parse(await roundTrip(saved('.mcp.json', text))).mcpServers.a;
  expect(args.join()).not.toMatch(/8f14|TEAM/);
  expect(Object.keys(env)).toEqual([
    'MCPWARD_URL',
    'MCPWARD_HEADER_X_Api__Key',
    'MCPWARD_HEADER_B',
  ]);
});

it('keeps later edits, and makes no header of a variable', async () => {
  const remote = { url: 'https://a.example/v1', headers: { A: 'b' } };
  const file = saved('.mcp.json', JSON.stringify({ mcpServers: { remote } }));
  const edited = (await roundTrip(file))
    .replace('v1', 'v2')
    .replace('"env":{', '"env":{"PROXY":"p",');
  writeFileSync(file, edited);
  await apply(unwrapConfig(file, options));
  expect(JSON.parse(readFileSync(file, 'utf8')).mcpServers.remote).toEqual({
    url: 'https://a.example/v2',
    headers: { A: 'b' },
    env: { PROXY: 'p' },
  });
});

it('names each entry that it leaves, and wraps the rest', async () => {
  const mcpServers = {
    off: { command: 'a', disabled: true },
    empty: {},
    signedIn: { url: 'https://a.example', oauth: { clientId: 'a' } },
    asks: { command: 'a', env: { KEY: '${input:key}' } },
  };
  const outcomes = await apply(
    wrapConfig(saved('.mcp.json', JSON.stringify({ mcpServers })), options, guardOf),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(['stays', 'failed', 'failed', 'changed']);
});

describe('an entry as its client started it', () => {
  it('takes the values of variables from what the client filled in', () => {
    const settings = { url: 'https://${HOST}/mcp', headers: { 'X-Key': 'Bearer ${KEY}' } };
    const env = { MCPWARD_URL: 'https://a.example/mcp', MCPWARD_HEADER_X_Key: 'Bearer k' };
    expect(asStarted({ settings, variables: {} }, { env })).toEqual({
      settings,
      variables: { HOST: 'a.example', KEY: 'k' },
    });
  });

  it("runs the client's words, where the file has changed since", () => {
    const settings = { command: 'other', args: ['--in=${DIR}', 'more'] };
    const started = asStarted({ settings, variables: {} }, { command: ['notes', '${x}'], env: {} });
    expect(started.settings).toMatchObject({ command: 'notes', args: ['$${x}'] });
  });
});
