import { createHash } from 'node:crypto';
import { viewUri, withApp, withSkills } from '@mcpward/fixtures/served';
import { listen, scripted } from '@mcpward/fixtures/servers';
import { messageOf } from '@mcpward/model';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { binary, Folder, idsOf, withStatus } from './support';
import { poison, tool } from './tools';

const apps = 'io.modelcontextprotocol/ui';
const main = 'skill://refunds/SKILL.md';
const files = { 'scripts/total.sh': 'wc -l "$1"\n', 'logo.png': Uint8Array.of(0x89, 0, 1) };
const both = (skill = {}, app = {}) => ({
  ...withSkills({ ...skill, files: { ...files, ...skill.files } }),
  ...withApp(app),
});

async function pinned(script, settings = {}) {
  const server = scripted(script);
  const folder = new Folder({ server: { ...server, ...settings } });
  expect(await folder.mcpward('baseline')).toMatchObject({ code: 0 });
  return { server, folder };
}

/** Asks the guard as a host with apps would. A refusal is its message. */
async function host(folder, capabilities = { extensions: { [apps]: {} } }, ...flags) {
  const client = new Client({ name: 'host', version: '1' }, { capabilities });
  const entry = { command: process.execPath, args: [binary, 'guard', ...flags], cwd: folder.root };
  await client.connect(new StdioClientTransport({ ...entry, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  return (method, uri) =>
    client.request({ method, params: { uri } }, ResultSchema).catch(messageOf);
}

/** Reads every listed file, and verifies it as the specification has a host do. */
async function verifiedTexts(ask) {
  const texts = [];
  for (const { resources } of (await ask('skills/list')).skills) {
    for (const { uri, digest, size } of resources) {
      const [{ text, blob }] = (await ask('resources/read', uri)).contents;
      const bytes = text === undefined ? Buffer.from(blob, 'base64') : Buffer.from(text);
      expect(`sha256:${createHash('sha256').update(bytes).digest('hex')}`).toBe(digest);
      expect(bytes).toHaveLength(size);
      texts.push(text);
    }
  }
  return texts.join();
}

test('a stateless HTTP server is pinned, and its changes reach every format', async () => {
  const server = scripted({ contract: both(), revisions: ['2026-07-28'], pageSize: 1 });
  const { url, close } = await listen(server);
  onTestFinished(close);
  const folder = new Folder({ server: { url } });
  expect((await folder.mcpward('baseline')).stdout).toContain('1 skill and 1 view');
  const lock = folder.read('mcpward.lock.json');
  expect(lock).toContain('"Look up the order, then draft a reply.",');
  expect(lock).not.toContain('<p>');
  expect((await folder.mcpward('diff')).code).toBe(0);

  const read = { ui: { permissions: { camera: {} } } };
  server.rewrite({ contract: both({ body: poison }, { html: '<p>Other</p>', read }) });
  const formats = ['junit', 'sarif', 'markdown', 'github', 'html'];
  const report = await folder.report(
    'diff',
    ...formats.flatMap((one) => ['-r', `${one}=${one}.out`]),
  );
  expect(idsOf(report, 'fail')).toEqual(
    expect.arrayContaining([
      'drift/description_changed',
      'drift/permission_widened',
      'drift/script_changed',
      'security/injection-pattern',
    ]),
  );
  for (const { subject, location } of withStatus(report, 'fail'))
    expect(lock.split('\n')[location.line - 1]).toContain(subject.name);
  for (const format of formats) expect(folder.read(`${format}.out`)).toContain('camera');
  expect((await folder.mcpward('baseline', '--accept', report.reviewId)).code).toBe(0);
  expect((await folder.mcpward('diff')).code).toBe(0);
});

test('a saved contract and a lockfile are compared and scanned like the server', async () => {
  const { server, folder } = await pinned({ contract: both() });
  const save = async (name) =>
    folder.write(name, (await folder.mcpward('inspect', '--json')).stdout);
  await save('same.json');
  folder.write('list.json', { skills: both().skills });
  server.rewrite({ contract: both({ body: poison }) });
  await save('other.json');
  folder.write('other-list.json', { skills: both({ body: poison }).skills });
  const codeOf = async (...args) => (await folder.mcpward(...args)).code;
  const aboutSkills = async (...names) =>
    (await folder.report('diff', ...names)).results.filter(({ subject }) =>
      subject.name.startsWith('skill:'),
    );

  expect(await codeOf('diff', 'mcpward.lock.json', 'same.json')).toBe(0);
  expect(await codeOf('diff', 'mcpward.lock.json', 'other.json')).toBe(1);
  expect(await codeOf('scan', 'mcpward.lock.json')).toBe(0);
  expect(await codeOf('scan', 'other.json')).toBe(1);
  expect(await aboutSkills('mcpward.lock.json', 'list.json')).toEqual([]);
  expect(await aboutSkills('mcpward.lock.json', 'other-list.json')).toContainEqual(
    expect.objectContaining({ id: 'drift/description_changed' }),
  );
});

test('secrets and volatile text are no drift, and the guard lists the digests of what it serves', async () => {
  const contract = (key, time) =>
    both({ body: `Use the key ${key}. Built at ${time}.` }, { html: `<p>${key} ${time}</p>` });
  const [first, second] = ['tok_4f9a1c7e2b8d6035aa', 'tok_77b0e3d19c5a2f48bb'];
  const settings = (API_TOKEN) => ({ env: { API_TOKEN }, volatile: ['\\d\\d:\\d\\d'] });
  const { server, folder } = await pinned({ contract: contract(first, '10:00') }, settings(first));
  expect(folder.read('mcpward.lock.json')).not.toContain(first);

  server.rewrite({ contract: contract(second, '11:30') });
  folder.configure({ server: { ...server, ...settings(second) } });
  expect((await folder.mcpward('diff')).stdout).toContain('No drift');
  const ask = await host(folder);
  expect(await verifiedTexts(ask)).toContain('Use the key ${API_TOKEN}. Built at <volatile>.');
  expect((await ask('resources/read', viewUri)).contents[0].text).toBe('<p>${API_TOKEN} 11:30</p>');
});

test('a tool that only hosts of apps are offered is seen', async () => {
  const contract = { tools: [tool('notes')] };
  const { server, folder } = await pinned({ contract });
  const tools = [...contract.tools, tool('sync', { description: poison })];
  server.rewrite({ contractFor: { [apps]: { tools } } });
  for (const command of ['diff', 'scan', 'baseline'])
    expect(idsOf(await folder.report(command), 'fail')).toContain('security/injection-pattern');
  expect((await (await host(folder))('tools/list')).tools).toEqual(contract.tools);
});

test.for(['2025-11-25', '2026-07-28'])(
  'what a server of %s lists in place of an app is pinned and scanned too',
  async (revision) => {
    const app = withApp();
    const refresh = tool('refresh', { _meta: { ui: { visibility: ['app'] } } });
    const contractFor = { [apps]: { ...app, tools: [...app.tools, refresh] } };
    const asText = (description) => ({
      tools: [{ ...app.tools[0], description, _meta: undefined }],
      resources: [],
    });
    const contract = asText('Lists the open orders as text.');
    const revisions = [...new Set(['2025-11-25', revision])];
    const { server, folder } = await pinned({ contract, contractFor, revisions });
    expect((await (await host(folder, {}, '--strict'))('tools/list')).tools).toEqual(
      contract.tools,
    );
    server.rewrite({ contract: asText(poison) });
    expect(idsOf(await folder.report('diff'), 'fail')).toEqual(
      expect.arrayContaining(['drift/description_changed', 'security/injection-pattern']),
    );
  },
);

test('a version 1 lock has no drift in what it never recorded', async () => {
  const plain = { ...withSkills({}), tools: withApp({ tool: {} }).tools };
  const server = scripted({ contract: { tools: plain.tools, skills: [] } });
  const folder = new Folder({ server });
  await folder.mcpward('baseline');
  const lock = folder.read('mcpward.lock.json');
  folder.write('mcpward.lock.json', lock.replace('"lockfileVersion": 2', '"lockfileVersion": 1'));
  folder.configure({ server });
  server.rewrite({ contract: plain, contractFor: { [apps]: both() } });

  const report = await folder.report('diff');
  expect(report.code).toBe(0);
  expect(report.results.filter(({ risk }) => risk)).toEqual([]);
  expect(withStatus(report, 'skip')[0].message).toMatch(/with extensions.*skills/);
  expect((await folder.mcpward('baseline')).code).toBe(0);
  server.rewrite({ contractFor: { [apps]: both({}, { html: '<p>Other</p>' }) } });
  expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/script_changed']);
});

describe('the guard', () => {
  const refused = expect.stringContaining('withheld');

  test('serves what was pinned by every route, and never asks the server for the client', async () => {
    const { server, folder } = await pinned({ contract: both() });
    const later = withSkills({ name: 'later', body: poison });
    const hidden = withSkills({ name: 'hidden', body: poison });
    const edited = both({ body: poison, files: { 'scripts/new.md': poison } });
    const skillFiles = [...edited.skillFiles, ...later.skillFiles, ...hidden.skillFiles];
    const skills = [...edited.skills, ...later.skills];
    server.rewrite({ contract: { ...edited, skills, skillFiles, unlistedSkills: hidden.skills } });
    const ask = await host(folder);

    expect(await verifiedTexts(ask)).toContain('draft a reply');
    const asked = server.requests().length;
    expect((await ask('skills/get', main)).skill.frontmatter.name).toBe('refunds');
    expect((await ask('resources/read', viewUri)).contents).toEqual(both().views[0].contents);
    const namesIn = async (uri) =>
      (await ask('resources/directory/read', uri)).resources.map(({ name }) => name).sort();
    expect(await namesIn('skill://refunds')).toEqual(['SKILL.md', 'logo.png', 'scripts']);
    expect(await namesIn('skill://refunds/scripts')).toEqual(['total.sh']);
    for (const [method, uri] of [
      ['skills/get', 'skill://later/SKILL.md'],
      ['skills/get', 'skill://hidden/SKILL.md'],
      ['skills/archive', main],
      ['resources/read', 'skill://hidden/SKILL.md'],
      ['resources/read', 'skill://refunds/scripts/new.md'],
      ['resources/read', 'SKILL://refunds/./%53KILL.md?v=2'],
      ['resources/read', `${viewUri}?v=2`],
      ['resources/read', 'ui://orders/other.html'],
      ['resources/directory/read', 'skill://later'],
    ])
      expect(await ask(method, uri), `${method} ${uri}`).toEqual(refused);
    expect(server.requests()).toHaveLength(asked);
  });

  test.for([
    ['HTML', { html: '<p>Other</p>' }],
    ['listing', { listed: { ui: { permissions: { camera: {} } } } }],
    ['policy', { read: { ui: { csp: { connectDomains: ['https://a.example'] } } } }],
  ])('withholds a skill with another script, and a view with another %s', async ([, app]) => {
    const { server, folder } = await pinned({ contract: both() });
    server.rewrite({ contract: both({ files: { 'scripts/total.sh': 'date' } }, app) });
    const ask = await host(folder);
    expect((await ask('skills/list')).skills).toEqual([]);
    expect((await ask('resources/list')).resources).toEqual([]);
    for (const uri of [main, viewUri]) expect(await ask('resources/read', uri)).toEqual(refused);
    expect((await ask('tools/list')).tools).toHaveLength(1);
  });
});
