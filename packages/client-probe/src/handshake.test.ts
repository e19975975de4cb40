import { healthyV2, scripted } from '@mcpward/fixtures/servers';
import { revisions } from '@mcpward/model';
import { describe, expect, it } from 'vitest';
import { failureOf, modern, namesIn, overHttp, starts, toolsNamed } from '../test/probe';
import { captureContract } from '.';

const contract = {
  serverInfo: { name: 'a', version: '1', extra: true },
  capabilities: { tools: {} },
  instructions: 'Be brief.',
  tools: toolsNamed('a'),
};

it.each(revisions)('finds a server that speaks only %s, in one start', async (revision) => {
  const server = scripted({ contract, revisions: [revision] });
  const expected = { ...contract, protocolVersion: revision };
  expect(await captureContract(server)).toEqual(expected);
  expect(starts(server)).toBe(1);
  expect(await captureContract(await overHttp(server))).toEqual(expected);
});

it.each([
  ['an empty result', { result: {} }, 1],
  ['an unusual error', { error: { code: -32602, message: 'Not initialized' } }, 1],
  ['an error with no id', { envelope: { id: null } }, 1],
  [
    'an offer of older revisions',
    { error: { code: -32022, data: { supported: ['2025-11-25'] } } },
    1,
  ],
  ['an exit', { exit: 1 }, 2],
])('falls back when server/discover meets %s', async (_, behaviour, expectedStarts) => {
  const server = scripted({ contract, replies: { 'server/discover': behaviour } });
  expect((await captureContract(server)).protocolVersion).toBe('2025-11-25');
  expect(starts(server)).toBe(expectedStarts);
});

it('asks again in a revision that a refusal offers', async () => {
  const error = { code: -32602, data: { supported: ['2024-11-05', '2025-03-26'] } };
  const server = scripted({ replies: { initialize: [{ error }, {}] } });
  expect((await captureContract(server)).protocolVersion).toBe('2025-03-26');
});

it('says which revisions a server offers when none is shared', async () => {
  const future = scripted({ revisions: ['2099-01-01'] });
  expect((await failureOf(captureContract(future))).message).toContain('offers 2099-01-01');
  const pinned = captureContract(scripted({ revisions: [modern] }), {
    client: { protocol: '2025-06-18' },
  });
  expect((await failureOf(pinned)).message).toContain(`offers ${modern}`);
});

describe.concurrent('silence', () => {
  const start = { delayMs: 3200 };

  it('to server/discover leads to initialize, in the same process', async ({ expect }) => {
    const server = scripted({ contract, replies: { '(unknown)': { silent: true } } });
    expect(namesIn(await captureContract(server))).toEqual(['a']);
    expect(starts(server)).toBe(1);
  });

  it.for([
    [['2025-06-18'], 1],
    [[modern], 1],
    [['2025-11-25', modern], 2],
  ] as const)(
    'from a slow start does not change the era of %j',
    async ([spoken, count], { expect }) => {
      const server = scripted({ contract, start, revisions: [...spoken] });
      expect((await captureContract(server)).protocolVersion).toBe(spoken.at(-1));
      expect(starts(server)).toBe(count);
    },
  );

  it('from a slow start does not change the contract of SDK 2.x', async ({ expect }) => {
    const delay = 'data:text/javascript,await new Promise((go) => setTimeout(go, 3200))';
    const slow = { ...healthyV2, args: ['--import', delay, ...healthyV2.args] };
    expect(await captureContract(slow)).toEqual(await captureContract(healthyV2));
  });

  it('throughout is a hang, shown with what the server printed', async ({ expect }) => {
    const server = scripted({
      start: { stderr: 'Waiting for a login' },
      replies: { '*': { silent: true } },
    });
    expect(
      await failureOf(captureContract(server, { timeouts: { connectMs: 3000 } })),
    ).toMatchObject({
      message: 'The server did not answer initialize within 3000 ms.',
      remedy: expect.stringContaining('connect_ms'),
      evidence: 'Waiting for a login',
    });
  });
});
