import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect as connectTcp } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { selfSigned } from '@mcpward/fixtures/tls';
import { json } from 'node:stream/consumers';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { connected, failureOf, originOf, portOf } from '../../test/probe';
import { connect } from '..';

afterEach(() => vi.unstubAllEnvs());

/** The least that passes for a server. It says in its name what it was asked. */
function minimal(request, response) {
  const serverInfo = { name: `${request.url} ${request.headers.authorization}` };
  json(request).then(
    ({ id }) => response.end(JSON.stringify({ jsonrpc: '2.0', id, result: { serverInfo } })),
    () => response.writeHead(405).end(),
  );
}
const nameAt = async (target) => (await connected(target)).handshake.serverInfo.name;
const answering = (status, headers = {}, body = '') =>
  originOf((_, response) => response.writeHead(status, headers).end(body));

describe('a redirect', () => {
  const headers = { Authorization: 'Bearer t' };

  it('within the origin is followed, with the body and the credentials', async () => {
    const origin = await originOf((request, response) => {
      if (request.url === '/mcp') response.writeHead(307, { location: '/mcp/' }).end();
      else minimal(request, response);
    });
    expect(await nameAt({ url: `${origin}/mcp`, headers })).toBe('/mcp/ Bearer t');
  });

  it('to another origin is refused, and nothing goes there', async () => {
    const elsewhere = vi.fn(minimal);
    const location = await originOf(elsewhere);
    const { message } = await failureOf(
      connect({ url: await answering(307, { location }), headers }),
    );
    expect(message).toContain(`redirects to another origin, ${location}`);
    expect(elsewhere).not.toHaveBeenCalled();
  });

  it('in a circle ends', async () => {
    const url = await answering(308, { location: '/' });
    expect((await failureOf(connect({ url }))).message).toContain('circle');
  });
});

describe('a refusal', () => {
  it.each([
    [
      401,
      'Bearer resource_metadata="https://a.example/m", scope="notes:read"',
      'requires authentication (HTTP 401). It asks for an OAuth token with the scope "notes:read".',
    ],
    [401, 'Basic realm="x"', 'It asks for Basic credentials.'],
    [
      403,
      'Bearer error="insufficient_scope", scope=admin',
      '(HTTP 403, insufficient_scope). It asks for Bearer credentials with the scope "admin".',
    ],
  ])(
    'with %i and %s tries only `initialize` besides, and says what is wanted',
    async (status, challenge, expected) => {
      const handler = vi.fn((_, response) =>
        response.writeHead(status, { 'www-authenticate': challenge }).end(),
      );
      expect((await failureOf(connect({ url: await originOf(handler) }))).message).toContain(
        expected,
      );
      expect(handler).toHaveBeenCalledTimes(2);
    },
  );

  it.each([
    [404, 'path'],
    [406, 'Accept'],
    [200, 'MCP server'],
  ])('with %i and a web page gets a remedy', async (status, remedy) => {
    const url = await answering(status, {}, '<html>');
    expect((await failureOf(connect({ url }))).remedy).toContain(remedy);
  });

  it('never repeats a secret in the URL or the headers', async () => {
    const origin = await originOf(({ url, headers }, response) =>
      response.writeHead(404).end(`${url} ${headers['x-key']}`),
    );
    const target = {
      url: `${origin}/path-secret-1234/mcp?k=query-secret-1234`,
      headers: { 'x-key': 'header-secret-1234' },
    };
    expect((await failureOf(connect(target))).evidence).toBe('/***/mcp?k=*** ***');
  });
});

it('falls back when an older server hangs up on server/discover', async () => {
  const url = await originOf((request, response) => {
    if (request.headers['mcp-method']) response.destroy();
    else minimal(request, response);
  });
  expect((await connected({ url })).protocolVersion).toBe('2025-11-25');
});

it('waits out a short rate limit, and never takes a lasting one for an answer', async () => {
  let pauses: string[] = [];
  const url = await originOf((request, response) => {
    if (request.method === 'POST' && pauses.length > 0) {
      response.writeHead(429, { 'retry-after': pauses.shift() }).end();
    } else minimal(request, response);
  });
  const connection = await connected({ url });
  pauses = ['0', '0'];
  expect((await connection.request('ping')).http?.status).toBe(200);
  for (pauses of [['3600'], ['0', '0', '0', '0']]) {
    expect((await failureOf(connection.request('ping'))).message).toContain('ping with HTTP 429');
  }
});

it('explains a bad URL, a bad header, a closed port and a hang', async () => {
  const failure = async (target, options?) => (await failureOf(connect(target, options))).message;
  const silent = await originOf(() => undefined);
  expect(await failure({ url: 'localhost/mcp' })).toContain('not a valid http or https URL');
  expect(await failure({ url: silent, headers: { a: 'b\n' } })).toContain('a header holds');
  expect(await failure({ url: silent }, { timeouts: { connectMs: 90 } })).toContain(
    'did not answer initialize',
  );
  const closed = createServer();
  const url = `http://127.0.0.1:${await portOf(closed)}`;
  closed.close();
  expect(await failure({ url: `${url}/secret` })).toBe(
    `Could not reach ${url}: the connection was refused (ECONNREFUSED).`,
  );
});

it('fetches a public document without credentials, and only from its own origin', async () => {
  const origin = await originOf((request, response) => {
    if (request.url === '/public') response.end(String(request.headers.authorization));
    else minimal(request, response);
  });
  const connection = await connected({ url: origin, headers: { authorization: 'Bearer t' } });
  expect(
    (await connection.sendRaw('', { httpMethod: 'GET', publicDocument: '/public' }))?.body,
  ).toBe('undefined');
  await failureOf(
    connection.sendRaw('', { httpMethod: 'GET', publicDocument: await originOf(minimal) }),
  );
});

describe('the environment', () => {
  function useProxy(variable: string, port: number, bypass = '') {
    for (const spell of [(name) => name, (name) => name.toUpperCase()]) {
      vi.stubEnv(spell(variable), `http://127.0.0.1:${port}`);
      vi.stubEnv(spell('no_proxy'), bypass);
    }
  }

  it('names a proxy, and the hosts that bypass it', async () => {
    const url = `${await originOf(minimal)}/mcp`;
    const proxy = await portOf(createServer(minimal));
    useProxy('http_proxy', proxy);
    expect(await nameAt({ url })).toBe(`${url} undefined`);
    useProxy('http_proxy', proxy, '127.0.0.1');
    expect(await nameAt({ url })).toBe('/mcp undefined');
  });

  it('names a certificate to trust, directly and through a tunnel', async () => {
    const identity = selfSigned();
    const port = await portOf(createTlsServer(identity, minimal));
    const url = `https://localhost:${port}/mcp`;
    expect((await failureOf(connect({ url }))).remedy).toContain('NODE_EXTRA_CA_CERTS');

    const folder = mkdtempSync(join(tmpdir(), 'mcpward-ca-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'ca.pem'), identity.cert);
    vi.stubEnv('SSL_CERT_FILE', join(folder, 'ca.pem'));
    expect(await nameAt({ url })).toBe('/mcp undefined');

    const tunnel = vi.fn((_, socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connectTcp(port, '127.0.0.1'), socket, () => undefined);
    });
    useProxy('https_proxy', await portOf(createServer().on('connect', tunnel)));
    expect(await nameAt({ url })).toBe('/mcp undefined');
    expect(tunnel).toHaveBeenCalled();
  });
});
