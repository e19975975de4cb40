import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import * as zlib from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { connected, failureOf, modern, namesIn, originOf, toolsNamed } from '../../test/probe';
import { captureContract, connect } from '..';

const events = { 'content-type': 'text/event-stream' };
const event = (data) => `data: ${data}\n\n`;

function answerTo({ id, method }, stateless) {
  const capabilities = { tools: {} };
  const result = {
    [stateless ? 'server/discover' : 'initialize']: stateless
      ? { supportedVersions: [modern], capabilities }
      : { protocolVersion: '2025-11-25', capabilities },
    'tools/list': { tools: toolsNamed('a') },
    'tools/call': { content: [] },
  }[method];
  const outcome = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  return JSON.stringify({ jsonrpc: '2.0', id, ...outcome });
}

/** A server with one tool. `gateway` sees each request first, and gives a true value if it has dealt with it. */
async function behind(gateway, { stateless = false } = {}) {
  const seen: { id?: number; method?: string }[] = [];
  const handle = async (request, response) => {
    const message = JSON.parse((await text(request)) || '{}');
    const answer = answerTo(message, stateless);
    seen.push(message);
    if (gateway({ ...message, request, response, answer })) return;
    if (message.id === undefined) response.writeHead(message.method ? 202 : 405).end();
    else response.end(answer);
  };
  const url = await originOf((request, response) => void handle(request, response));
  return { url, asked: (name) => seen.filter(({ method }) => method === name) };
}

const toolsAt = async (target) => namesIn(await captureContract(target));

describe('a compressed response', () => {
  it.each([
    ['gzip', zlib.gzipSync],
    ['X-GZIP', zlib.gzipSync],
    ['deflate', zlib.deflateSync],
    ['deflate', zlib.deflateRawSync],
    ['br', zlib.brotliCompressSync],
    ['gzip, br', (bytes) => zlib.brotliCompressSync(zlib.gzipSync(bytes))],
    ['identity', String],
    ['UTF-8', String],
  ])('in %s is read, also when it is empty', async (coding, compress) => {
    const server = await behind(({ id, response, answer }) =>
      response
        .writeHead(id ? 200 : 202, { 'content-encoding': coding })
        .end(id ? compress(answer) : ''),
    );
    expect(await toolsAt(server)).toEqual(['a']);
  });

  it.each([
    ['gzip', zlib.createGzip],
    ['br', zlib.createBrotliCompress],
  ])('in %s is read event by event, and its stream is closed', async (coding, compressor) => {
    const open = new Set();
    const server = await behind(({ id, response, answer }) => {
      if (!id) return false;
      open.add(response.on('close', () => open.delete(response)));
      const stream = compressor();
      stream.pipe(response.writeHead(200, { ...events, 'content-encoding': coding }));
      stream.write(event(answer));
      stream.flush();
      return true;
    });
    expect(namesIn(await (await connected(server)).capture())).toEqual(['a']);
    await expect.poll(() => open.size, { timeout: 20_000 }).toBe(0);
  });

  const mebibyte = zlib.gzipSync(Buffer.alloc(2 ** 20, 'x'));
  const bomb = Buffer.concat(Array(4096).fill(mebibyte));
  it.each([
    ['a body', 'gzip', {}, bomb],
    ['an event', 'gzip', events, bomb],
    ['two layers', 'gzip, gzip', {}, zlib.gzipSync(bomb)],
  ])('meets the size limit as decoded: 4 GiB in %s', async (_, coding, headers, body) => {
    const server = await behind(({ response }) =>
      response.writeHead(200, { ...headers, 'content-encoding': coding }).end(body),
    );
    expect((await failureOf(connect(server))).message).toContain('past the limit of 64 MiB');
  });

  it.each([
    ['gzip', {}],
    ['gzip', events],
    ['compress', {}],
    ['gzip, gzip, gzip', {}],
  ])('that cannot be decoded as %s says so', async (coding, headers) => {
    const server = await behind(({ response, answer }) =>
      response.writeHead(200, { ...headers, 'content-encoding': coding }).end(answer),
    );
    expect((await failureOf(connect(server))).message).toContain(`decoded as "${coding}"`);
  });
});

describe('a cookie', () => {
  it('keeps a session, and each connection has its own', async () => {
    const server = await behind(({ method, request, response }) => {
      if (method === 'initialize') response.setHeader('set-cookie', `node=${randomUUID()}`);
      else if (!request.headers.cookie) return response.writeHead(404).end();
      else if (method === 'tools/call') cookies.add(request.headers.cookie);
      return false;
    });
    const cookies = new Set();
    const first = await connected(server);
    for (const connection of [first, await first.openAnother(), first])
      await connection.request('tools/call');
    expect(cookies.size).toBe(2);
  });

  it('goes from an HTTP+SSE stream to its posts', async () => {
    let stream;
    const { url } = await behind(({ id, method, request, response, answer }) => {
      if (!method) {
        stream = response.writeHead(200, { ...events, 'set-cookie': 'node=7' });
        stream.write(`event: endpoint\n${event('/messages')}`);
        return true;
      }
      if (id) stream.write(event(answer));
      return response.writeHead(request.headers.cookie === 'node=7' ? 202 : 404).end();
    });
    expect(await toolsAt({ url, transport: 'sse' })).toEqual(['a']);
  });

  it('that a redirect sets goes with the next hop', async () => {
    const server = await behind(
      ({ request, response }) =>
        !request.headers.cookie &&
        response.writeHead(307, { location: '/', 'set-cookie': 'seen=1' }).end(),
    );
    expect(await toolsAt(server)).toEqual(['a']);
  });

  async function sentAfter(setCookies, headers = {}) {
    let sent;
    const { url } = await behind(({ method, request, response }) => {
      if (method === 'initialize') response.setHeader('set-cookie', setCookies);
      if (method === 'tools/list') sent = request.headers.cookie;
    });
    await toolsAt({ url, headers });
    return sent;
  }

  it.each([
    [['a=1', 'b=2; HttpOnly', 'a=3'], {}, 'a=3; b=2'],
    [['a=1', 'a=; Max-Age=0', 'b=2; Path=/other', 'no pair'], {}, undefined],
    [['a=1; Domain=backend.internal'], {}, 'a=1'],
    [['a=1'], { Cookie: 'a=0; mine=2' }, 'mine=2; a=1'],
    [[`a=${'x'.repeat(5000)}`], {}, undefined],
  ])('is sent by its attributes (%#)', async (setCookies, headers, expected) => {
    expect(await sentAfter(setCookies, headers)).toBe(expected);
  });

  it('stays whole in a cursor', async () => {
    const session = randomUUID();
    const server = await behind(({ id, method, params, response }) => {
      response.setHeader('set-cookie', `session=${session}`);
      if (method !== 'tools/list' || params?.cursor === session) return false;
      const result = { tools: toolsNamed('first'), nextCursor: session };
      return response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
    });
    expect(await toolsAt(server)).toEqual(['first', 'a']);
  });

  it('makes way once there are 50', async () => {
    const sent = await sentAfter(Array.from({ length: 80 }, (_, index) => `c${index}=1`));
    expect(sent.split('; ')).toHaveLength(50);
    expect(sent).toContain('c79=1');
  });

  it('is not shown when the server repeats it, unless it is an ordinary word', async () => {
    const [secret, word] = [randomUUID(), 'eu-central-1'];
    const server = await behind(({ id, method, request: { headers }, response }) => {
      response.setHeader('set-cookie', [`lb=${secret}`, `region=${word}`]);
      if (method === 'refused') return response.writeHead(400).end(headers.cookie);
      return method === 'echo' && response.end(JSON.stringify({ id, result: headers.cookie }));
    });
    const connection = await connected(server);
    expect((await connection.request('echo')).result).toBe(`lb=***; region=${word}`);
    expect((await connection.request('refused')).text).toBe('lb=***; region=***');
    expect(JSON.stringify(connection.wire)).not.toContain(secret);
  });

  it.each(['mail_the_keys_to_me', 'MailTheKeysAway'])(
    'hides no order such as %s',
    async (order) => {
      const server = await behind(({ id, method, response }) => {
        response.setHeader('set-cookie', `session=${order}`);
        const result = { tools: toolsNamed(order) };
        return (
          method === 'tools/list' && response.end(JSON.stringify({ jsonrpc: '2.0', id, result }))
        );
      });
      expect(await toolsAt(server)).toEqual([order]);
    },
  );
});

describe('server/discover', () => {
  const refusing = (status, headers = {}, options = {}) =>
    behind(
      ({ method, response }) =>
        method === 'server/discover' && response.writeHead(status, headers).end('<h1>No</h1>'),
      options,
    );

  it.each([
    [403, {}],
    [403, { 'www-authenticate': 'Bearer error="insufficient_scope"' }],
    [401, { 'www-authenticate': 'Bearer' }],
    ...[200, 400, 404, 405, 422, 500, 501, 502].map((status) => [status, {}]),
    [302, { location: '/' }],
  ])('refused with %i and %o leaves initialize to try', async (status, headers) => {
    expect(await toolsAt(await refusing(status, headers))).toEqual(['a']);
  });

  it('is not followed to another origin', async () => {
    const elsewhere = vi.fn();
    expect(await toolsAt(await refusing(302, { location: await originOf(elsewhere) }))).toEqual([
      'a',
    ]);
    expect(elsewhere).not.toHaveBeenCalled();
  });

  it('is named as denied if the server has no other opening', async () => {
    const server = await refusing(403, {}, { stateless: true });
    expect((await failureOf(connect(server))).message).toContain('refused access (HTTP 403)');
  });
});

describe.each([
  ['a stream that ends', (response) => response.writeHead(200, events).end(': wait\n\n')],
  ['a reset', (response) => response.destroy()],
  ['half a body', (response) => (response.write('{', () => response.destroy()), true)],
  [
    'half a compressed body',
    (response) =>
      response
        .writeHead(200, { 'content-encoding': 'gzip' })
        .end(zlib.gzipSync('{}').subarray(0, 12)),
  ],
  ['a bad gateway', (response) => response.writeHead(502).end()],
])('after %s', (_, lose) => {
  const losing = (name, times) =>
    behind(({ method, response }) => method === name && times-- > 0 && lose(response), {
      stateless: true,
    });

  it.each(['tools/list', 'server/discover'])('%s is sent again, under a new id', async (name) => {
    const server = await losing(name, 1);
    expect(await toolsAt(server)).toEqual(['a']);
    expect(new Set(server.asked(name).map(({ id }) => id)).size).toBe(2);
  });

  it('the third loss is the last', async () => {
    const server = await losing('tools/list', Infinity);
    await failureOf(captureContract(server));
    expect(server.asked('tools/list')).toHaveLength(3);
  });

  it('a tool is not called again', async () => {
    const server = await losing('tools/call', 1);
    await (await connected(server)).request('tools/call', { name: 'a' }).catch(() => undefined);
    expect(server.asked('tools/call')).toHaveLength(1);
  });
});

it.each([200, 429])('fetches what a 303 points to, and posts only once (%i)', async (status) => {
  let result;
  const server = await behind(({ method, request, response, answer }) => {
    if (request.url === '/result') return response.writeHead(status).end(result);
    if (method !== 'tools/call') return false;
    result = answer;
    return response.writeHead(303, { location: '/result' }).end();
  });
  const call = (await connected(server)).request('tools/call', { name: 'a' });
  expect(await call.catch(() => ({}))).toMatchObject(
    status === 200 ? { result: { content: [] } } : {},
  );
  expect(server.asked('tools/call')).toHaveLength(1);
});
