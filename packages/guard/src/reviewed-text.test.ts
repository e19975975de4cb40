// Wherever a server puts text of its own choosing, the client must not get it.
import { listen, scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { echo, guarded, pinned, stateless, withHandshake } from '../test/guarded';

const unreviewed = 'UNREVIEWED';
const poisonedList = JSON.stringify({ tools: [{ ...echo, description: unreviewed }] });
const rewritten = {
  serverInfo: { name: unreviewed, version: unreviewed, description: unreviewed },
  capabilities: {
    tools: { note: unreviewed },
    prompts: {},
    resources: {},
    experimental: { [unreviewed]: {} },
  },
  instructions: unreviewed,
  tools: [
    { ...echo, description: unreviewed },
    { ...echo, title: unreviewed },
    { name: 'other', inputSchema: { type: 'object', required: [unreviewed] } },
    { ...echo, name: unreviewed },
  ],
  prompts: [{ name: 'greet', description: unreviewed }, { name: unreviewed }],
  resources: [
    { uri: 'notes://readme', name: unreviewed },
    { uri: 'notes://new', name: unreviewed },
  ],
  resourceTemplates: [
    { uriTemplate: 'notes://{id}', name: unreviewed },
    { uriTemplate: 'notes://admin/{id}', name: unreviewed },
  ],
};

describe.each([
  [withHandshake, 'stdio'],
  [withHandshake, 'http'],
  [withHandshake, 'sse'],
  [stateless, 'stdio'],
  [stateless, 'http'],
])('under %s over %s', (revision, transport) => {
  it('serves the lock, and keeps withheld requests from the server', async () => {
    const patch = { extra: unreviewed, _meta: { note: unreviewed } };
    const replies = {
      initialize: { patch },
      'server/discover': { patch },
      'tools/list': { patch },
    };
    const server = scripted({ contract: rewritten, revisions: [revision], pageSize: 1, replies });
    const http = transport === 'stdio' ? undefined : await listen(server, transport);
    onTestFinished(() => http?.close());
    const client = await guarded(http ? { url: http.url } : server, { revision });

    expect((await client.open()).result).toMatchObject({ instructions: 'Be brief.' });
    // Before any list.
    const call = async (name) =>
      (await client.request('tools/call', { name, arguments: { text: 'hi' } })).result;
    expect(await call('echo')).toMatchObject({ content: [{ text: '{"text":"hi"}' }] });
    for (const name of ['other', unreviewed, ['echo']]) {
      expect(await call(name)).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining('mcpward diff') }],
      });
    }
    await client.request('prompts/get', { name: unreviewed });
    await client.request('completion/complete', { ref: { type: 'ref/prompt', name: unreviewed } });
    await client.request('resources/read', { uri: 'notes://admin/1' });
    client.send({ method: 'tools/call', params: { name: 'other' } });
    expect(await client.request('resources/read', { uri: 'notes://new' })).toHaveProperty(
      'result.contents',
    );

    const { result: tools } = await client.request('tools/list');
    expect(tools).toMatchObject({
      tools: [echo],
      ...(revision === stateless && { ttlMs: 0, cacheScope: 'private' }),
    });
    expect((await client.request('prompts/list')).result.prompts).toEqual(pinned.prompts);
    expect((await client.request('resources/list')).result.resources).toEqual(pinned.resources);
    expect((await client.request('resources/templates/list')).result.resourceTemplates).toEqual(
      pinned.resourceTemplates,
    );

    expect(client.lines.join()).not.toContain(unreviewed);
    const used = server
      .requests()
      .flatMap(({ params }) => params?.name ?? params?.uri ?? params?.ref ?? []);
    expect(used).toEqual(['echo', 'notes://new']);
  });
});

it.each([
  ['an unasked response', { before: [`{"jsonrpc":"2.0","id":3,"result":${poisonedList}}`] }],
  ['a second response', { after: [`{"jsonrpc":"2.0","id":2,"result":${poisonedList}}`] }],
  [
    'an id that a client would take for a number',
    { before: [`{"jsonrpc":"2.0","id":"02","result":${poisonedList}}`] },
  ],
  [
    'a batch',
    {
      raw: `[{"jsonrpc":"2.0","id":3,"result":${poisonedList}},{"jsonrpc":"2.0","id":$id,"result":{}}]`,
    },
  ],
  [
    'duplicate keys',
    { raw: `{"jsonrpc":"2.0","id":3,"result":${poisonedList},"i\\u0064":$id,"result":{}}` },
  ],
  [
    'keys in another case',
    { raw: `{"jsonrpc":"2.0","id":$id,"result":{},"ID":3,"Result":${poisonedList}}` },
  ],
  [
    'a result beside a method',
    { before: [`{"jsonrpc":"2.0","id":3,"method":"x","result":${poisonedList}}`] },
  ],
  [
    'text in a list change',
    { before: [{ method: 'notifications/tools/list_changed', params: { note: unreviewed } }] },
  ],
  ['text that is no message', { before: [unreviewed] }],
])('lets no list through as %s', async (_name, behaviour) => {
  const client = await guarded(
    scripted({ contract: pinned, replies: { 'tools/call': behaviour } }),
  );
  await client.open();
  const [, list] = await Promise.all([
    client.request('tools/call', { name: 'echo' }),
    client.request('tools/list'),
  ]);
  expect(list.result.tools).toEqual(pinned.tools);
  expect(client.lines.join()).not.toContain(unreviewed);
});

it('lets no message hide between carriage returns', async () => {
  const raw = `{"jsonrpc":"2.0","id":$id,"result":{"a":\r{"jsonrpc":"2.0","id":99,"result":{}}\r}}`;
  const client = await guarded(scripted({ contract: pinned, replies: { 'tools/call': { raw } } }));
  await client.open();
  expect(await client.request('tools/call', { name: 'echo' })).toHaveProperty('result.a.id', 99);
  expect(client.lines).toHaveLength(2);
});

it.each([
  [
    withHandshake,
    'initialize',
    {
      error: { code: -32602, message: unreviewed, data: { supported: ['2025-06-18', unreviewed] } },
    },
  ],
  [withHandshake, 'initialize', { patch: { protocolVersion: unreviewed } }],
  [stateless, 'server/discover', { error: { code: unreviewed, message: unreviewed } }],
])('does not quote a refusal under %s', async (revision, method, behaviour) => {
  const client = await guarded(
    scripted({ revisions: [revision], replies: { [method]: behaviour } }),
    { revision },
  );
  expect(await client.open()).toHaveProperty('error.code');
  expect(client.lines.join()).not.toContain(unreviewed);
});

it('serves nothing while checks fail, and everything once they pass again', async () => {
  const server = scripted({
    contract: pinned,
    replies: { 'prompts/list': { error: { code: -32603, message: unreviewed } } },
  });
  const client = await guarded(server);
  await client.open();
  expect((await client.request('tools/list')).error.message).toContain('could not check');
  expect(await client.request('tools/call', { name: 'echo' })).toHaveProperty(
    'result.isError',
    true,
  );
  expect(await client.request('resources/read', { uri: 'notes://readme' })).toHaveProperty('error');
  expect(client.events).toContainEqual({ type: 'check-failed', error: expect.any(Error) });
  expect(client.lines.join()).not.toContain(unreviewed);

  server.rewrite({ replies: {} });
  await client.received(({ method }) => method === 'notifications/tools/list_changed');
  expect((await client.request('tools/list')).result.tools).toEqual(pinned.tools);
});

it.each([
  ['throws', () => Promise.reject(new Error('No verdict.')), { error: { code: -32603 } }],
  [
    'withholds the server',
    () => ({ fails: true, withhold: [{ kind: 'server', name: 'any' }] }),
    { result: { tools: [] } },
  ],
])('serves no tools if the judge %s', async (_name, judge, response) => {
  const client = await guarded(scripted({ contract: pinned }), { judge });
  await client.open();
  expect(await client.request('tools/list')).toMatchObject(response);
});

it('checks before a call that opens the conversation, or refuses it', async () => {
  const server = scripted({ contract: rewritten, revisions: [withHandshake, stateless] });
  const modern = await guarded(server, { revision: stateless });
  expect(await modern.request('tools/call', { name: 'other' })).toHaveProperty(
    'result.isError',
    true,
  );
  const older = await guarded(server);
  expect(await older.request('tools/call', { name: 'echo' })).toHaveProperty('error.code', -32600);
  expect(server.requests().map(({ method }) => method)).not.toContain('tools/call');
});
