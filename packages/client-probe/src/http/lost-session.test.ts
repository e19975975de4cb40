import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { connected, originOf } from '../../test/probe';

const error = (id, message, code = -32000) =>
  JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } });
const json = { 'content-type': 'application/json' };
const stream = { 'content-type': 'text/event-stream' };

/** Each way to say that a session is unknown, and whether it proves that a call did not act. */
const ways = [
  ['404', () => [404, {}, ''], true],
  ['400', () => [400, json, error(null, 'No valid session ID provided')], true],
  ['a bare 400', () => [400, {}, 'Bad Request'], true],
  ['401', () => [401, {}, 'Unauthorized: Session not found'], true],
  ['400 under the id', (id) => [400, json, error(id, 'Server not initialized')], false],
  ['401 under the id', (id) => [401, json, error(id, 'Unauthorized')], false],
  ['200 and an error', (id) => [200, json, error(id, 'Session expired')], false],
  ['200 and an error with no id', () => [200, json, error(null, 'Unknown session')], false],
  ['an event', (id) => [200, stream, `data: ${error(id, 'Sitzung unbekannt', -32001)}\n\n`], false],
] as const;

async function forgetful(refuse) {
  const state = { session: 0, isKnown: false, isOpen: true, calls: 0, toolError: '' };
  const url = await originOf((request, response) => {
    void text(request).then((body) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method } = JSON.parse(body);
      const answer = (result) =>
        response
          .writeHead(200, { ...json, 'mcp-session-id': String(state.session) })
          .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
      if (method === 'initialize') {
        if (!state.isOpen) return response.writeHead(503).end();
        Object.assign(state, { session: state.session + 1, isKnown: true });
        return answer({ protocolVersion: '2025-11-25', capabilities: { tools: {} } });
      }
      if (method === 'tools/call') state.calls++;
      if (!state.isKnown || request.headers['mcp-session-id'] !== String(state.session)) {
        const [status, headers, refusal] = refuse(id);
        return response.writeHead(status, headers).end(refusal);
      }
      if (id === undefined) return response.writeHead(202).end();
      if (method === 'tools/call' && state.toolError)
        return response.writeHead(200, json).end(error(id, state.toolError));
      return answer({ tools: [] });
    });
  });
  return { state, connection: await connected({ url }, { client: { protocol: '2025-11-25' } }) };
}

describe.each(ways)('a session that is refused with %s', (_, refuse, isProof) => {
  it('is replaced once, and lists are asked for again', async () => {
    const { state, connection } = await forgetful(refuse);
    state.isKnown = false;
    const replies = await Promise.all([1, 2, 3].map(() => connection.request('tools/list')));
    expect(replies.map(({ result }) => result)).toEqual(Array(3).fill({ tools: [] }));
    expect(state.session).toBe(2);
  });

  it(`is replaced, and a call is ${isProof ? '' : 'not '}made again`, async () => {
    const { state, connection } = await forgetful(refuse);
    state.isKnown = false;
    const { result } = await connection.request('tools/call', { name: 'pay' });
    expect([result !== undefined, state.calls]).toEqual([isProof, isProof ? 2 : 1]);
    expect(await connection.request('tools/call', { name: 'pay' })).toHaveProperty('result');
  });

  it('is replaced later, if the server takes no new one at first', async () => {
    const { state, connection } = await forgetful(refuse);
    Object.assign(state, { isKnown: false, isOpen: false });
    expect(await connection.request('tools/list')).not.toHaveProperty('result');
    state.isOpen = true;
    expect(await connection.request('tools/list')).toHaveProperty('result');
  });
});

it.each([
  [-32000, 2],
  [-32603, 1],
])('after lists fail in unknown words with code %i, is in session %i', async (code, session) => {
  const { state, connection } = await forgetful((id) => [200, json, error(id, 'Who?', code)]);
  state.isKnown = false;
  await connection.request('tools/list');
  expect(state.session).toBe(session);
});

it('keeps a live session when a tool fails over a session of its own', async () => {
  const { state, connection } = await forgetful(ways[0][1]);
  state.toolError = 'Your session at the shop has expired';
  const reply = await connection.request('tools/call', { name: 'pay' });
  expect(reply.error).toMatchObject({ message: state.toolError });
  expect(state).toMatchObject({ session: 1, calls: 1 });
});
