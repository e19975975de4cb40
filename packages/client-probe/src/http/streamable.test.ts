import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import {
  connected,
  failureOf,
  irregularities,
  modern,
  namesIn,
  overHttp,
  toolsNamed,
} from '../../test/probe';
import { captureContract } from '..';

const contract = { tools: toolsNamed('a') };
const exchanges = (server) => server.log().flatMap(({ http }) => http ?? []);
const poll = { timeout: 30_000 };

describe('a session', () => {
  it('is named in every later request with the answered revision, and deleted at the end', async () => {
    const server = scripted({ contract, revisions: ['2025-06-18'], http: { session: 's-' } });
    await captureContract(await overHttp(server));
    const [, initialize, ...later] = exchanges(server);
    expect(initialize.headers).toMatchObject({
      'user-agent': 'mcpward',
      accept: 'application/json, text/event-stream',
    });
    expect(initialize.headers).not.toHaveProperty('mcp-protocol-version');
    expect(later.map(({ method }) => method)).toContain('DELETE');
    for (const { headers } of later) {
      expect(headers).toMatchObject({
        'mcp-session-id': expect.stringMatching(/^s-/),
        'mcp-protocol-version': '2025-06-18',
      });
    }
  });

  it('is opened anew, once, when the server has forgotten it', async () => {
    const server = scripted({ contract, http: { session: true } });
    const { url } = await overHttp(server);
    const connection = await connected({ url });
    const id = exchanges(server).at(-1).headers['mcp-session-id'];
    await fetch(url, { method: 'DELETE', headers: { 'mcp-session-id': id } });
    const replies = await Promise.all([connection.request('ping'), connection.request('ping')]);
    expect(replies.map(({ result }) => result)).toEqual([{}, {}]);
    expect(server.requests().filter(({ method }) => method === 'initialize')).toHaveLength(2);
  });

  it('stays ended, and its headers can be left out, for a probe', async () => {
    const connection = await connected(await overHttp(scripted({ http: { session: true } })));
    const bare = await connection.request('ping', undefined, {
      headers: { 'MCP-Session-Id': null },
    });
    expect(bare).toMatchObject({ http: { status: 400 }, error: { code: -32000 } });
    expect((await connection.sendRaw('', { httpMethod: 'GET' }))?.status).toBe(200);
    await connection.sendRaw('', { httpMethod: 'DELETE' });
    expect((await connection.request('ping')).http?.status).toBe(404);
  });
});

describe('an event stream', () => {
  it('is resumed where it broke off', async () => {
    const server = scripted({ contract, http: { session: true, stream: 'resume' } });
    expect(namesIn(await captureContract(await overHttp(server)))).toEqual(['a']);
    expect(exchanges(server).some(({ headers }) => headers['last-event-id'])).toBe(true);
  });

  it('that is left open delays nothing, and is recorded', async () => {
    const connection = await connected(
      await overHttp(scripted({ contract, http: { stream: 'left-open' } })),
    );
    expect(namesIn(await connection.capture())).toEqual(['a']);
    await expect.poll(() => irregularities(connection), poll).toContain('stream-left-open');
  });

  it('that ends with no answer is an error', async () => {
    const server = scripted({
      http: { stream: true },
      replies: { 'tools/list': { raw: '{"method":"x"}' } },
    });
    const { message } = await failureOf(captureContract(await overHttp(server)));
    expect(message).toBe('The server ended its event stream before it answered tools/list.');
  });

  it('may carry a request from the server', async () => {
    const server = scripted({
      http: { session: true },
      replies: { initialize: { before: [{ id: 'p', method: 'ping' }] } },
    });
    await connected(await overHttp(server));
    expect(server.requests()).toContainEqual({ jsonrpc: '2.0', id: 'p', result: {} });
  });
});

it('tolerates 200 for a notification, 405 for GET and 500 for server/discover', async () => {
  const replies = {
    'notifications/initialized': { status: 200, raw: 'OK' },
    'server/discover': { status: 500, raw: 'Oops' },
  };
  const connection = await connected(
    await overHttp(scripted({ contract, replies, http: { getStatus: 405 } })),
  );
  expect(namesIn(await connection.capture())).toEqual(['a']);
  expect(irregularities(connection)).toEqual([]);
});

it('mirrors the method, the name and marked arguments in stateless headers', async () => {
  const marked = (header) => ({ type: 'string', 'x-mcp-header': header });
  const properties = {
    a: marked('A'),
    b: { properties: { c: marked('C') } },
    d: marked('D'),
    e: marked('E'),
    f: marked('no good'),
  };
  const server = scripted({
    revisions: [modern],
    contract: { tools: [{ name: 'é', inputSchema: { properties } }] },
  });
  const connection = await connected(await overHttp(server));
  await connection.request('tools/call', {
    name: 'é',
    arguments: { a: ' x', b: { c: 7 }, d: null, e: false, f: 'x' },
  });
  const sent = Object.entries(exchanges(server).at(-1).headers).filter(([name]) =>
    name.startsWith('mcp-'),
  );
  expect(Object.fromEntries(sent)).toEqual({
    'mcp-protocol-version': modern,
    'mcp-method': 'tools/call',
    'mcp-name': '=?base64?w6k=?=',
    'mcp-param-a': '=?base64?IHg=?=',
    'mcp-param-c': '7',
    'mcp-param-e': 'false',
  });
});

it.each(['tasks/get', 'tasks/update', 'tasks/cancel'])(
  'names the task of %s in a header',
  async (method) => {
    const server = scripted({ revisions: [modern] });
    await (await connected(await overHttp(server))).request(method, { taskId: 'task-7' });
    expect(exchanges(server).at(-1).headers).toMatchObject({ 'mcp-name': 'task-7' });
  },
);
