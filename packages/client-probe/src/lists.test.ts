import { scripted } from '@mcpward/fixtures/servers';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { connected, failureOf, modern, namesIn, overHttp, toolsNamed } from '../test/probe';
import { captureContract } from '.';
import { NoAnswerError } from './errors';
import { captureLists } from './lists';

const page = (names: string, nextCursor?: unknown) => ({
  result: { tools: toolsNamed(...names.split('')), nextCursor },
});
const error = (code: number) => ({ error: { code, message: 'No.' } });

/** Lists tools from replies given in order, of which the last repeats. */
async function listed(replies: object[], capabilities: object = { tools: {} }) {
  const noted: string[] = [];
  let asked = 0;
  const contract = await captureLists(
    {
      request: () => {
        const reply = replies[Math.min(asked++, replies.length - 1)];
        return reply instanceof Error
          ? Promise.reject(reply)
          : Promise.resolve({ ...reply, text: JSON.stringify(reply) });
      },
      onIrregularity: ({ kind }) => noted.push(kind),
    },
    capabilities,
  );
  return [namesIn(contract).join(''), ...noted];
}

it.each([
  ['a null cursor', [page('ab', null)], ['ab']],
  ['an empty cursor that is real', [page('a', ''), page('b')], ['ab']],
  ['an empty cursor that is refused', [page('a', ''), error(-32602)], ['a']],
  [
    'an empty cursor that starts over',
    [page('a', '1'), page('b', ''), page('a', '1')],
    ['ab', 'repeated-cursor'],
  ],
  ['a cursor that never advances', [page('ab', '1')], ['ab', 'repeated-cursor']],
  ['one cursor for every page', [page('a', 'x'), page('b', 'x'), page('c')], ['abc']],
  ['empty pages on the way', [page('', '1'), page('', '2'), page('a')], ['a']],
  ['a name listed twice', [page('a', '1'), page('a')], ['aa']],
])('copes with %s', async (_, replies, expected) => {
  expect(await listed(replies)).toEqual(expected);
});

it.each([
  ['an error', [error(-32603)], 'error -32603: No.'],
  ['an error on a later page', [page('a', '1'), error(-32601)], 'error -32601'],
  ['a declared list that is not there', [error(-32601)], 'error -32601'],
  ['a refusal in any words', [{ error: { code: 1, message: 'Unknown method: x' } }], 'error 1'],
  ['a failure after an empty cursor', [page('a', ''), error(-32001)], 'error -32001'],
  ['null for the tools', [{ result: { tools: null } }], 'not its result'],
  ['no list', [{ result: {} }], 'not its result'],
  ['something else as the list', [{ result: { tools: {} } }], 'not its result'],
  ['an HTTP failure', [{ http: { status: 502, headers: {}, body: '' } }], 'HTTP 502'],
  ['silence', [new NoAnswerError('No answer.')], 'No answer.'],
])('never takes %s for an empty list', async (_, replies, message) => {
  expect((await failureOf(listed(replies))).message).toContain(message);
});

it('captures tools that were not declared, and takes a refusal to mean none', async () => {
  expect(await listed([page('a')], {})).toEqual(['a']);
  expect(await listed([error(-32603)], {})).toEqual(['']);
  expect(await listed([new NoAnswerError('No answer.')], {})).toEqual(['']);
  await failureOf(listed([{ http: { status: 401, headers: {}, body: '' } }], {}));
});

it.each([
  ['prompts/list', error(-32601), true],
  ['resources/list', error(-32601), true],
  ['resources/templates/list', error(-32601), true],
  ['resources/templates/list', { result: {} }, true],
  ['prompts/list', { result: { prompts: null } }, true],
  ['prompts/list', { result: {} }, false],
  ['resources/list', { error: { code: -32001, message: 'Method not supported' } }, false],
  ['resources/templates/list', error(-32603), false],
])('when %s is declared and gives %j, there is a contract: %s', async (method, reply, isRead) => {
  const empty = { result: { prompts: [], resources: [], resourceTemplates: [] } };
  const request = (asked: string) =>
    Promise.resolve({ ...(asked === method ? reply : empty), text: '' });
  const [outcome] = await Promise.allSettled([
    captureLists({ request }, { prompts: {}, resources: {} }),
  ]);
  expect(outcome.status).toBe(isRead ? 'fulfilled' : 'rejected');
});

it('gives the same list however it is cut into pages', async () => {
  const pages = fc.array(fc.stringMatching(/^[a-c]{0,3}$/), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(pages, async (parts) => {
      const replies = parts.map((part, at) =>
        page(part, at < parts.length - 1 ? `${at}` : undefined),
      );
      expect(await listed(replies)).toEqual([parts.join('')]);
    }),
    { seed: 1 },
  );
});

it('keeps every definition as sent', async () => {
  const tools = JSON.parse('[{"z":1,"name":"a","__proto__":{"b":null},"required":null},null,{}]');
  const contract = await captureContract(scripted({ contract: { tools }, pageSize: 2 }));
  expect(JSON.stringify(contract.tools)).toBe(JSON.stringify(tools));
});

it('does not wait for templates from a server that ignores what it lacks', async () => {
  const silent = { silent: true };
  const replies = { '(unknown)': silent, 'resources/templates/list': silent };
  const server = scripted({ contract: { resources: [] }, replies });
  const first = await connected(server);
  for (const connection of [first, await first.openAnother()]) {
    expect(Object.keys(await connection.capture()).slice(-2)).toEqual(['tools', 'resources']);
  }
});

describe('lists that change', () => {
  const contract = { tools: toolsNamed('early') };
  const later = { tools: toolsNamed('early', 'late') };

  it('are read again after list_changed', async () => {
    const before = [{ method: 'notifications/tools/list_changed' }];
    const server = scripted({
      contract,
      replies: { 'tools/list': [{ before, becomes: { contract: later } }, {}] },
    });
    expect(namesIn(await captureContract(server))).toEqual(['early', 'late']);
  });

  it('are not read for ever', async () => {
    const before = [{ method: 'notifications/tools/list_changed' }];
    const server = scripted({ contract, replies: { 'tools/list': { before } } });
    expect(namesIn(await captureContract(server))).toEqual(['early']);
  });

  it('are waited for unasked if there is no tool yet', async () => {
    const becomes = { contract: later, afterMs: 300, announce: true };
    const server = scripted({ contract: { tools: [] }, replies: { initialize: { becomes } } });
    expect(namesIn(await captureContract(server))).toEqual(['early', 'late']);
  });

  it('are waited for with settleMs, even unannounced', async () => {
    const server = scripted({
      contract,
      replies: { initialize: { becomes: { contract: later, afterMs: 100 } } },
    });
    const settled = await captureContract(server, { timeouts: { settleMs: 1000 } });
    expect(namesIn(settled)).toEqual(['early', 'late']);
  });

  it.each([
    ['stdio', modern, 'subscriptions/listen'],
    ['http', modern, 'subscriptions/listen'],
    ['http', '2025-11-25', 'GET'],
  ])('are announced over %s in %s', async (transport, revision, listening) => {
    const server = scripted({ contract, revisions: [revision] });
    const target = transport === 'http' ? await overHttp(server) : server;
    const connection = await connected(target, { timeouts: { settleMs: 1 } });
    const poll = { timeout: 30_000 };
    await expect.poll(() => JSON.stringify(server.log()), poll).toContain(listening);
    server.rewrite({ contract: later }, { announce: true });
    await expect.poll(() => JSON.stringify(connection.wire), poll).toContain('tools/list_changed');
    expect(namesIn(await connection.capture())).toEqual(['early', 'late']);
  });
});
