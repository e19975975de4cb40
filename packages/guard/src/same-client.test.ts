// The guard's own conversation is the probe's, so a server gives both the same.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { captureContract } from '@mcpward/client-probe';
import { listen, scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { echo, guarded, pinned, stateless, withHandshake } from '../test/guarded';

const changeable = { tools: { listChanged: true } };

/** A server in this process, as a transport. */
function inProcess(onRequest, onStart?) {
  const say = (message) => transport.onmessage({ jsonrpc: '2.0', ...message });
  const transport = {
    start: () => Promise.resolve(onStart?.(say)),
    send: (message) => Promise.resolve('id' in message && onRequest(message, say)),
    close: () => Promise.resolve(),
  };
  return transport;
}

/** A server whose tools grow from `first` to all a while after it starts. */
const growing = (first, revision) => () => {
  let tools = first;
  const opening = { protocolVersion: revision, capabilities: changeable };
  return inProcess(
    ({ id, method }, say) => {
      if (method === 'subscriptions/listen') return;
      say({ id, result: method === 'tools/list' ? { tools } : opening });
    },
    (say) =>
      setTimeout(() => {
        tools = pinned.tools;
        say({ method: 'notifications/tools/list_changed' });
      }, 200),
  );
};

/** The first contract that the guard judges, and the client in front of it. */
async function firstJudged(target, options = {}) {
  const judge = vi.fn(() => ({ fails: false }));
  const client = await guarded(target, { judge, ...options });
  const response = await client.open();
  return { client, response, live: judge.mock.calls[0]?.[0] };
}

describe.each([withHandshake, stateless])('tools that arrive late under %s', (revision) => {
  it.each([
    ['by default, if there are none at first', [], undefined],
    ['with settleMs', [echo], { settleMs: 600 }],
  ])('are waited for %s', async (_, first, timeouts) => {
    const target = growing(first, revision);
    const [captured, { live }] = await Promise.all([
      captureContract(target, { client: { protocol: revision }, timeouts }),
      firstJudged(target, { revision, timeouts }),
    ]);
    expect(live.tools).toEqual(pinned.tools);
    expect(live).toEqual(captured);
  });
});

it("opens with the client's own words, and asks under integer ids", async () => {
  const server = scripted({ contract: pinned });
  const client = await guarded(server);
  const clientInfo = { name: 'editor', title: 'Editor', version: '2' };
  const params = { protocolVersion: '2025-06-18', capabilities: { roots: {} }, clientInfo, x: 1 };
  await client.request('initialize', params, 'first');
  expect(server.requests()[0].params).toEqual(params);
  const ids = server.requests().flatMap(({ id }) => id ?? []);
  expect(ids.map((id) => id | 0)).toEqual(ids);
});

it('takes a handshake that names no revision', async () => {
  const result = { capabilities: { tools: {} } };
  const server = scripted({ contract: pinned, replies: { initialize: { result } } });
  const { response, live } = await firstJudged(server);
  expect(response).toHaveProperty('result.protocolVersion', withHandshake);
  expect(live.tools).toEqual(pinned.tools);
});

it('does not wait for templates that the server ignores, and the pin lacks', async () => {
  const replies = { 'resources/templates/list': { silent: true } };
  const pin = { ...pinned, capabilities: { tools: {} }, resourceTemplates: undefined };
  const { live } = await firstJudged(scripted({ contract: pinned, replies }), { pinned: pin });
  expect(live.tools).toEqual(pinned.tools);
});

it('cancels a listing that ran out of time', async () => {
  const server = scripted({ contract: pinned, replies: { 'tools/list': { silent: true } } });
  await firstJudged(server, { timeouts: { callMs: 300 } });
  const sent = (name) => server.requests().find(({ method }) => method === name);
  const { params } = await vi.waitUntil(() => sent('notifications/cancelled'), { timeout: 30_000 });
  expect(params.requestId).toBe(sent('tools/list').id);
});

it('refuses a listing that has two results', async () => {
  const raw = '{"jsonrpc":"2.0","id":$id,"result":{"tools":[{"name":"x"}]},"result":{"tools":[]}}';
  const { client, live } = await firstJudged(
    scripted({ contract: pinned, replies: { 'tools/list': { raw } } }),
  );
  expect(live).toBeUndefined();
  expect(client.events[0].error.message).toContain('has the key "result" twice');
});

describe('96 MiB of notifications', () => {
  const params = { level: 'info', data: 'x'.repeat(8 * 1024 * 1024) };

  /** A server that sends them before it answers one method. */
  const pouringBefore = (flooded) =>
    inProcess(async ({ id, method }, say) => {
      for (let count = 0; method === flooded && count < 12; count++) {
        say({ method: 'notifications/message', params });
        await nextTurn();
      }
      say({
        id,
        result: { protocolVersion: withHandshake, capabilities: {}, tools: pinned.tools },
      });
    });

  it('end the guard if they come in place of a list', async () => {
    await expect(captureContract(pouringBefore('tools/list'))).rejects.toThrow('flood');
    const { client } = await firstJudged(pouringBefore('tools/list'));
    await expect(client.guard.ended).rejects.toThrow('sent a flood of notifications');
  });

  it("pass if they come with the client's call", async () => {
    const { client } = await firstJudged(pouringBefore('tools/call'));
    client.send({ id: 'loud', method: 'tools/call', params: { name: 'echo' } });
    await vi.waitUntil(() => client.lines.length === 14, { timeout: 30_000 });
    expect(JSON.parse(client.lines[13])).toMatchObject({ id: 'loud', result: {} });
  });
});

it('answers a list with an error while the server throttles it, and recovers', async () => {
  const throttled = { status: 429, raw: 'Slow down', headers: { 'retry-after': '60' } };
  const server = scripted({ contract: pinned, replies: { 'tools/list': throttled } });
  const { url, close } = await listen(server);
  onTestFinished(close);
  const client = await guarded({ url });
  await client.open();
  expect((await client.request('tools/list')).error.message).toContain('HTTP 429');
  const { result } = await client.request('tools/call', { name: 'echo' });
  expect(result.content[0].text).toContain('Try again later');
  server.rewrite({ replies: {} });
  expect(await client.request('tools/list')).toHaveProperty('result.tools', pinned.tools);
});
