import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { scriptedBrowser, startHosted, type Hosted } from '@mcpward/fixtures/hosted';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { finished, Folder } from './support';

const store = '.mcpward/sign-ins';
const onPosix = test.skipIf(process.platform === 'win32');

/** A project with a hosted server, and a home folder of its own. */
async function project(settings = {}) {
  const hosted = await startHosted(settings);
  const [folder, home] = [new Folder({ servers: { crm: { url: hosted.url } } }), new Folder()];
  const { root } = home;
  Object.assign(folder.env, { HOME: root, USERPROFILE: root, BROWSER: scriptedBrowser(root) });
  return { hosted, folder, home };
}

/** Signs in as a person does who copies the address from stderr. */
async function login(folder: Folder, ...flags: string[]) {
  const child = folder.start('login', 'crm', '--no-browser', ...flags);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  createInterface(child.stderr).on('line', (line) => {
    output.stderr += `${line}\n`;
    if (line.startsWith('http')) void fetch(line);
  });
  expect(await once(child, 'close'), output.stderr).toEqual([0, null]);
  return output;
}

const refreshes = ({ grants }: Hosted) => grants.filter((grant) => grant.refresh_token).length;

function expectNoSecret({ secrets }: Hosted, ...outputs: unknown[]) {
  for (const secret of secrets) expect(JSON.stringify(outputs)).not.toContain(secret.slice(2));
}

test('a server is pinned after a sign-in, shows no token or cookie, and is refused after logout', async () => {
  const { hosted, folder, home } = await project();
  const refused = await folder.mcpward('baseline');
  expect(refused).toMatchObject({ code: 2, stdout: expect.stringContaining('`mcpward login') });

  const outputs = [await login(folder), await folder.mcpward('baseline')];
  hosted.accessTokens.clear();
  expect(await folder.mcpward('diff')).toMatchObject({ code: 0 });
  outputs.push(await folder.report('run', '--verbose'), await folder.mcpward('call', 'get_note'));

  expect(outputs.at(-1)?.stdout).toContain('A note.');
  expect(readdirSync(folder.root).sort()).toEqual(['mcpward.lock.json', 'mcpward.yaml']);
  expect(home.has('opened.json')).toBe(false);
  expect(refreshes(hosted)).toBe(1);

  outputs.push(await folder.mcpward('logout', 'crm'));
  expect(outputs.at(-1)).toMatchObject({ code: 0, stderr: expect.stringContaining('has revoked') });
  expect(hosted.refreshTokens.size).toBe(0);
  expect(readdirSync(home.path(store))).toEqual(['.gitignore']);
  expect(await folder.mcpward('diff')).toMatchObject({ code: 2 });
  expectNoSecret(hosted, outputs, folder.read('mcpward.lock.json'));
});

onPosix('the browser gets one inert argument, and only the user can read the tokens', async () => {
  const { hosted, folder, home } = await project();
  hosted.settings.metadata = {
    authorization_endpoint: `${hosted.issuer}/authorize?a=$(touch x);\`touch x\`"'|\u001b[2J`,
  };
  home.write(`${store}/.gitignore`, '');

  expect(await folder.mcpward('login')).toMatchObject({ code: 0, stdout: '' });

  expect(JSON.parse(home.read('opened.json'))).toEqual([
    expect.stringMatching(/^[\w:.~/?&=%+-]+$/),
  ]);
  const [file] = readdirSync(home.path(store)).filter((name) => name.endsWith('.json'));
  const modes = [store, `${store}/${file}`].map((path) => statSync(home.path(path)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
});

test('with no browser and no terminal, login does not wait', async () => {
  const { folder } = await project();
  folder.env.BROWSER = folder.path('no-such-browser');
  expect(await folder.mcpward('login', 'crm')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--no-browser'),
  });
});

test('processes that need a refresh at once spend a rotating token once', async () => {
  const { hosted, folder } = await project();
  await login(folder);
  hosted.accessTokens.clear();
  // The first is answered only when all have been refused.
  hosted.settings.beforeRefresh = async () => {
    while (hosted.presented.length < 3) await sleep(20);
  };

  const runs = await Promise.all([1, 2, 3].map(() => folder.mcpward('inspect')));

  expect(runs).toMatchObject([{ code: 0 }, { code: 0 }, { code: 0 }]);
  expect(refreshes(hosted)).toBe(1);
});

test('the guard refreshes in mid-session, and takes up a new sign-in', async () => {
  const { hosted, folder } = await project();
  await login(folder);
  await folder.mcpward('baseline');
  const guard = folder.start('guard', 'crm', '--log', 'guard.jsonl');
  const lines = createInterface(guard.stdout)[Symbol.asyncIterator]();
  let id = 0;
  const ask = async (method, params) => {
    guard.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    return JSON.parse((await lines.next()).value);
  };
  const call = () => ask('tools/call', { name: 'get_note', arguments: {} });
  await ask('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'test' },
  });
  expect(await call()).toMatchObject({ result: { content: [{ text: 'A note.' }] } });

  hosted.accessTokens.clear();
  expect(await call()).toMatchObject({ result: { content: [{ text: 'A note.' }] } });
  expect(refreshes(hosted)).toBe(1);

  hosted.accessTokens.clear();
  hosted.refreshTokens.clear();
  expect(JSON.stringify(await call())).toContain('mcpward login');
  await login(folder);
  expect(await call()).toMatchObject({ result: { content: [{ text: 'A note.' }] } });

  guard.stdin.end();
  expectNoSecret(hosted, (await finished(guard)).stderr, folder.read('guard.jsonl'));
});

test('no stored token goes to another URL, or to a server that names another issuer', async () => {
  const [{ hosted, folder }, other] = [await project(), await startHosted()];
  await login(folder);

  for (const url of [other.url, `${hosted.url}/other`, `${hosted.url}?tenant=other`])
    expect(await folder.mcpward('inspect', '--url', url)).toMatchObject({ code: 2 });
  hosted.settings.protection = { authorization_servers: [other.issuer] };
  const { code, stderr } = await folder.mcpward('inspect');

  expect([code, stderr]).toEqual([2, expect.stringContaining(`signed in at ${hosted.issuer}`)]);
  expect([hosted.presented, other.presented, other.grants]).toEqual([[], [], []]);
});

test('CI gets by with a refresh token in a variable, also once it has been replaced', async () => {
  const { hosted, folder, home } = await project();
  const printed = await login(folder, '--print-token');
  expect(home.has(store)).toBe(false);
  const { oauth } = parse(printed.stderr.slice(printed.stderr.indexOf('oauth:\n')));
  folder.configure({ servers: { crm: { url: hosted.url, oauth } } });
  expect((await folder.mcpward('baseline')).stdout).toContain('mcpward login');
  [, folder.env.CRM_REFRESH_TOKEN] = /^CRM_REFRESH_TOKEN=(.+)\n$/.exec(printed.stdout)!;

  const pinned = await folder.mcpward('baseline');
  hosted.accessTokens.clear();
  const compared = await folder.mcpward('diff');
  Object.assign(folder.env, { HOME: home.path('next'), USERPROFILE: home.path('next') });
  const nextJob = await folder.report('diff');

  expect(pinned).toMatchObject({ code: 0, stderr: expect.stringContaining('has replaced') });
  expect(compared).toMatchObject({ code: 0 });
  expect(nextJob).toMatchObject({ code: 2, stdout: expect.stringContaining('is spent') });
  expectNoSecret(
    hosted,
    printed.stderr,
    pinned,
    compared,
    nextJob,
    folder.read('mcpward.lock.json'),
  );
});

test('a secret needs a pinned issuer', async () => {
  const { hosted, folder } = await project();
  folder.configure({ server: { url: hosted.url, oauth: { client_id: 'a', refresh_token: 'b' } } });
  expect((await folder.mcpward('inspect')).stderr).toContain('server.oauth needs "issuer"');
});
