import { listen, scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { echo, guarded, pinned, stateless, withHandshake } from '../test/guarded';

const broken = {
  ...pinned,
  tools: [{ ...echo, inputSchema: { type: 'object' } }, pinned.tools[1]],
};
const isListChange = ({ method }) => method === 'notifications/tools/list_changed';
const methodsOf = (server) => server.requests().map(({ method }) => method);

function expectStopped(server) {
  expect(() => process.kill(server.log()[0].started, 0)).toThrow('ESRCH');
}

describe.each([withHandshake, stateless])('a rug-pull under %s', (revision) => {
  async function start(script = {}, options = {}, overHttp = false) {
    const server = scripted({ contract: pinned, revisions: [revision], ...script });
    const http = overHttp ? await listen(server) : undefined;
    onTestFinished(() => http?.close());
    const client = await guarded(http ? { url: http.url } : server, { revision, ...options });
    await client.open();
    if (revision === stateless) {
      client
        .request('subscriptions/listen', { notifications: { toolsListChanged: true } }, 'listen')
        .catch(() => undefined);
      await client.received(({ method }) => method === 'notifications/subscriptions/acknowledged');
    }
    return {
      server,
      client,
      call: async () => (await client.request('tools/call', { name: 'echo' })).result,
    };
  }

  it.each([false, true])('is stopped when it is announced (HTTP: %s)', async (overHttp) => {
    const { server, client, call } = await start({}, {}, overHttp);
    expect(await call()).not.toHaveProperty('isError');
    server.rewrite({ contract: broken }, { announce: true });
    await client.received(isListChange);
    expect(await call()).toHaveProperty('isError', true);
  });

  it('is stopped by the next list request', async () => {
    const { server, client, call } = await start();
    server.rewrite({ contract: broken });
    expect((await client.request('tools/list')).result.tools).toEqual([pinned.tools[1]]);
    expect(await call()).toHaveProperty('isError', true);
  });

  it('is stopped by the interval', async () => {
    const { server, client, call } = await start({}, { intervalMs: 30 });
    server.rewrite({ contract: broken });
    await client.received(isListChange);
    expect(await call()).toHaveProperty('isError', true);
  });

  it('holds a call until the check is done', async () => {
    const { server, client, call } = await start();
    const listings = () => methodsOf(server).filter((method) => method === 'tools/list').length;
    const before = listings();
    server.rewrite(
      { contract: broken, replies: { 'tools/list': { delayMs: 200 } } },
      { announce: true },
    );
    await vi.waitUntil(() => listings() > before, { timeout: 30_000 });
    expect(await call()).toHaveProperty('isError', true);
    expect(client.events).toContainEqual({
      type: 'refused',
      subject: { kind: 'tool', name: 'echo' },
    });
  });
});

describe('passes on', () => {
  it('results and notifications as they are, in order', async () => {
    const raw =
      '{"jsonrpc":"2.0","id":$id,"result":{"b":12345678901234567890, "a":1.0,"1":"\\u00e9"}}';
    const before = ['{"jsonrpc":"2.0","method":"notifications/progress","params":{"progress":1}}'];
    const after = ['{"jsonrpc":"2.0","method":"acme/done"}'];
    const client = await guarded(
      scripted({ contract: pinned, replies: { 'acme/run': { before, raw, after } } }),
    );
    await client.open();
    await client.request('acme/run');
    await client.received(({ method }) => method === 'acme/done');
    expect(client.lines.slice(1)).toEqual([...before, raw.replace('$id', '2'), ...after]);
  });

  it('a request of the server that comes during the handshake, once that is over', async () => {
    const replies = { 'notifications/initialized': { after: [{ id: 1, method: 'roots/list' }] } };
    const server = scripted({ contract: pinned, replies });
    const client = await guarded(server);
    await client.open();
    await client.received(({ method }) => method === 'roots/list');
    expect(client.lines[0]).toContain('protocolVersion');
    client.send({ id: 1, result: { roots: [] } });
    await client.request('ping');
    expect(server.requests()).toContainEqual({ jsonrpc: '2.0', id: 1, result: { roots: [] } });
    expect(
      methodsOf(server).filter((method) => method === 'notifications/initialized'),
    ).toHaveLength(1);
  });

  it('a batch, less what is cancelled or withheld', async () => {
    const server = scripted({
      contract: broken,
      replies: { 'tools/call other': { silent: true } },
    });
    const client = await guarded(server, { revision: '2025-03-26' });
    await client.open();
    const call = (id, name) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name } });
    client.input.write(
      `${JSON.stringify([call('a', 'echo'), call('b', 'other'), { jsonrpc: '2.0', id: 'c', method: 'ping' }])}\n`,
    );
    client.send({ method: 'notifications/cancelled', params: { requestId: 'b' } });
    const batch = await vi.waitUntil(() => client.lines[1], { timeout: 30_000 });
    expect(JSON.parse(batch)).toMatchObject([
      { id: 'a', result: { isError: true } },
      { id: 'c', result: {} },
    ]);
    await client.request('ping');
    expect(methodsOf(server)).toContain('notifications/cancelled');
  });

  it('a subscription to resources, with the list changes that the server lacks', async () => {
    const contract = { ...pinned, capabilities: { tools: {} } };
    const client = await guarded(scripted({ contract, revisions: [stateless] }), {
      revision: stateless,
    });
    const notifications = { toolsListChanged: true, resourceSubscriptions: ['notes://readme'] };
    client.request('subscriptions/listen', { notifications }).catch(() => undefined);
    const acknowledgement = await client.received(() => true);
    expect(acknowledgement.params.notifications).toEqual({ toolsListChanged: true });
  });

  it("a request under an id that the guard's own requests have used", async () => {
    const server = scripted({ contract: pinned });
    const client = await guarded(server);
    await client.open();
    expect(await client.request('ping', {}, server.requests()[0].id)).toHaveProperty('result', {});
  });

  it('initialize, after a probe that the server ignores', async () => {
    const client = await guarded(
      scripted({ contract: pinned, replies: { 'server/discover': { silent: true } } }),
    );
    client.send({ id: 'probe', method: 'server/discover', params: {} });
    expect(await client.open()).toHaveProperty('result.protocolVersion', withHandshake);
  });
});

it('keeps working with a server that announces a change after every listing', async () => {
  const replies = { 'tools/list': { before: [{ method: 'notifications/tools/list_changed' }] } };
  const client = await guarded(scripted({ contract: pinned, replies }));
  await client.open();
  expect(await client.request('tools/call', { name: 'echo' })).not.toHaveProperty('result.isError');
  expect(client.events.filter(({ type }) => type === 'judged')).toHaveLength(1);
  expect(client.lines).toHaveLength(2);
});

describe('with a call that keeps the server from listing', () => {
  async function busy() {
    const server = scripted({ contract: pinned });
    const client = await guarded(server, { timeouts: { callMs: 2000 } });
    await client.open();
    return { server, client };
  }

  it('waits for the list beyond the time-out', async () => {
    const { server, client } = await busy();
    server.rewrite({
      replies: { 'tools/call': { delayMs: 2500 }, 'tools/list': { delayMs: 2500 } },
    });
    client.send({ id: 'slow', method: 'tools/call', params: { name: 'echo' } });
    await vi.waitUntil(() => methodsOf(server).includes('tools/call'), { timeout: 30_000 });
    expect((await client.request('tools/list')).result.tools).toEqual(pinned.tools);
  });

  it('lets its cancellation overtake what waits, and then gives up on the list', async () => {
    const { server, client } = await busy();
    server.rewrite({ replies: { 'tools/call': { silent: true }, 'tools/list': { silent: true } } });
    client.send({ id: 'slow', method: 'tools/call', params: { name: 'echo' } });
    await vi.waitUntil(() => methodsOf(server).includes('tools/call'), { timeout: 30_000 });
    const listed = client.request('tools/list');
    const listings = () => methodsOf(server).filter((method) => method === 'tools/list').length;
    await vi.waitUntil(() => listings() === 2, { timeout: 30_000 });
    client.send({ method: 'notifications/cancelled', params: { requestId: 'slow' } });
    expect((await listed).error.message).toContain('could not check');
    expect(methodsOf(server)).toContain('notifications/cancelled');
  });
});

it('checks an HTTP server that was out of reach before it sends another call', async () => {
  const http = await listen(scripted({ contract: pinned }));
  onTestFinished(http.close);
  const client = await guarded({ url: http.url });
  await client.open();
  await http.close();
  const call = () => client.request('tools/call', { name: 'echo' });
  expect(await call()).toHaveProperty('error.message', expect.stringContaining('could not reach'));
  expect(await call()).toHaveProperty('result.isError', true);
});

it('answers a line that is not JSON, and goes on', async () => {
  const client = await guarded(scripted({ contract: pinned }));
  client.input.write('hello\n');
  expect(await client.received(() => true)).toMatchObject({ id: null, error: { code: -32700 } });
  expect(await client.open()).toHaveProperty('result');
});

it('under observe, judges but withholds nothing', async () => {
  const client = await guarded(scripted({ contract: { ...broken, instructions: 'New.' } }), {
    mode: 'observe',
  });
  expect(await client.open()).toHaveProperty('result.instructions', 'New.');
  expect((await client.request('tools/list')).result.tools).toEqual(broken.tools);
  expect(await client.request('tools/call', { name: 'echo' })).not.toHaveProperty('result.isError');
  expect(client.events).toContainEqual({
    type: 'judged',
    withheld: [{ kind: 'tool', name: 'echo' }],
  });
});

describe('ends both sides', () => {
  it('under strict, on a failing change', async () => {
    const server = scripted({ contract: broken });
    const client = await guarded(server, { mode: 'strict' });
    expect(await client.open()).toHaveProperty(
      'error.message',
      expect.stringContaining('refused to start'),
    );
    expect(await client.guard.ended).toBe('refused-to-start');
    expectStopped(server);
  });

  it("at the end of the client's input, once its requests are answered", async () => {
    const server = scripted({ contract: pinned, survives: ['end-of-input'] });
    const client = await guarded(server);
    await client.open();
    const listed = client.request('tools/list');
    client.input.end();
    expect((await listed).result.tools).toEqual(pinned.tools);
    expect(await client.guard.ended).toBe('closed');
    expectStopped(server);
  });

  it('when the server exits during a check, with no list for the client', async () => {
    const server = scripted({ contract: pinned });
    const client = await guarded(server);
    await client.open();
    server.rewrite({ replies: { 'tools/list': { exit: 3 } } });
    expect(await client.request('tools/list')).toHaveProperty('error.code', -32603);
    await expect(client.guard.ended).rejects.toThrow('exited with code 3');
  });

  it('when the server exits, with an error for the open request', async () => {
    const client = await guarded(
      scripted({ contract: pinned, replies: { 'tools/call': { exit: 3 } } }),
    );
    await client.open();
    expect(await client.request('tools/call', { name: 'echo' })).toHaveProperty(
      'error.code',
      -32603,
    );
    await expect(client.guard.ended).rejects.toThrow('exited with code 3');
  });
});
