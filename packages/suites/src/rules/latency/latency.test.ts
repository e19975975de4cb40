import { fixtureServer } from '@mcpward/fixtures/servers';
import { expect, it } from 'vitest';
import { open, runFamily, serve, text, toolError } from '../../../test/server';
import { judgeTimes } from './judge-times';

const annotations = { readOnlyHint: true };
const brief = (outcomes) =>
  outcomes.map(({ kind, ...finding }) => `${kind} ${finding.id} ${finding.subject.name}`);

it('fails a slow server on latency/tool and latency/summary, unless the tool has its own budget', async () => {
  const connection = await open(fixtureServer('slow.js', '30'));
  const options = { samples: 2, p95_budget_ms: 10, call_readonly: false };
  const over = await runFamily('latency', connection, { ...options, tools: [{ name: 'slow' }] });
  expect(brief(over)).toEqual([
    'fault latency/tool slow',
    'skip latency/tool quick',
    'skip latency/tool cold',
    'fault latency/summary slow',
  ]);
  const own = await runFamily('latency', connection, {
    ...options,
    tools: [{ name: 'slow', p95_budget_ms: 100_000 }],
  });
  expect(own.map(({ kind }) => kind)).toEqual(['pass', 'skip', 'skip', 'skip']);
});

it('warms up, generates arguments, shows progress, and leaves writing tools alone', async () => {
  const inputSchema = { type: 'object', properties: { unit: { const: 'm' } }, required: ['unit'] };
  const { connection, calls } = await serve({
    read: { annotations, inputSchema, respond: () => text('') },
    write: { respond: () => text('') },
  });
  const progress = [];
  const outcomes = await runFamily('latency', connection, {
    samples: 3,
    p95_budget_ms: 100_000,
    onProgress: (line) => progress.push(line),
  });
  expect(brief(outcomes)).toEqual([
    'pass latency/tool read',
    'skip latency/tool write',
    'pass latency/summary test',
  ]);
  expect(calls).toEqual(Array(4).fill({ name: 'read', arguments: { unit: 'm' } }));
  expect(outcomes[0].latency.samplesMs).toHaveLength(3);
  expect(outcomes[1].message).toContain('not marked read-only');
  expect(progress).toEqual(['Timing read (1 of 1)']);

  await runFamily('latency', connection, { call_all: true });
  expect(calls.at(-1).name).toBe('write');
});

it('never counts a failed call as a fast one', async () => {
  const { connection } = await serve({
    guessed: { annotations, respond: () => toolError('no') },
    flaky: { annotations, respond: (_args, call) => (call === 2 ? toolError('no') : text('')) },
    listed: { respond: () => toolError('no') },
  });
  const outcomes = await runFamily('latency', connection, {
    tools: [{ name: 'listed' }, { name: 'gone' }],
  });
  expect(brief(outcomes)).toEqual([
    'skip latency/tool guessed',
    'error latency/tool gone',
    'error latency/tool listed',
    'error latency/tool flaky',
    'error latency/summary test',
  ]);
});

it('takes percentiles by nearest rank, and says when the sample is too small', () => {
  const twenty = judgeTimes(
    Array.from({ length: 20 }, (_, index) => 20 - index),
    19,
  );
  expect(twenty.message).toBe('p95 19 ms is within the budget of 19 ms (p50 10 ms; 20 samples).');
  expect(judgeTimes([100, 9, 20], 99)).toMatchObject({
    isOver: true,
    message: expect.stringContaining('3 samples, too few'),
    latency: { p50Ms: 20, p95Ms: 100 },
  });
});
