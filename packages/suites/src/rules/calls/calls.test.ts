import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runRule } from '@mcpward/model/internal';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../test/server';
import { collectRecordedCalls } from '../../recording/collect';
import { formatRecordedCall } from '../../recording/format';
import { callRules } from '.';

const string = { type: 'string' };
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });

async function check(inputSchema, calls, redact) {
  const file = join(scratchFolder(), 'calls.jsonl');
  writeFileSync(
    file,
    calls.map((call) => formatRecordedCall({ tool: 'search', ...call }, { redact })).join(''),
  );
  const input = {
    contract: { tools: [{ name: 'search', inputSchema }] },
    recordedCalls: await collectRecordedCalls('notes', [file]),
  };
  const outcomes = await Promise.all(callRules.map((rule) => runRule(rule, input)));
  return outcomes.flat().filter(({ kind }) => kind !== 'pass');
}

it.each([
  [object({ q: string }), { q: 'a' }, undefined],
  [object({ q: string }), { q: 1 }, 'calls/invalid-arguments'],
  [object({ q: string }, { required: ['q'] }), {}, 'calls/invalid-arguments'],
  [object({ query: string }), { q: 'a' }, 'calls/undeclared-property'],
  [{ type: 'object' }, { q: 'a' }, 'calls/undeclared-property'],
  [object({}), { constructor: 'a' }, 'calls/undeclared-property'],
  [object({}, { additionalProperties: true }), { q: { a: 1 } }, undefined],
  [object({}, { patternProperties: { '^x-': string } }), { 'x-a': 'a' }, undefined],
  [object({}, { patternProperties: { '^x-': string } }), { y: 'a' }, 'calls/undeclared-property'],
  [object({ filter: { type: 'object' } }), { filter: { any: { thing: 1 } } }, undefined],
  [{ anyOf: [object({ a: string }), object({ b: string })] }, { b: 'b' }, undefined],
  [object({ list: { items: { $ref: '#' } } }), { list: [{ list: [] }] }, undefined],
  [
    object({ list: { items: { $ref: '#' } } }),
    { list: [{ gone: 1 }] },
    'calls/undeclared-property',
  ],
])('%j with %j gives %s', async (schema, args, id) => {
  const findings = await check(schema, [{ arguments: args }]);
  expect(findings.map((finding) => finding.id)).toEqual(id ? [id] : []);
});

it('folds the calls to a removed tool into one calls/unknown-tool, at the first', async () => {
  expect(await check(object({}), [{}, { tool: 'gone' }, { tool: 'gone' }])).toMatchObject([
    {
      id: 'calls/unknown-tool',
      message: expect.stringContaining('2 recorded calls'),
      location: { line: 2 },
    },
  ]);
});

it('holds a masked secret to its type, but not to a pattern', async () => {
  const run = (token) =>
    check(object({ token }), [{ arguments: { token: 'k-1' } }], () => ({ token: '***' }));
  expect(await run({ ...string, pattern: '^k-' })).toEqual([]);
  expect(await run({ type: 'number' })).toMatchObject([{ id: 'calls/invalid-arguments' }]);
});

it('takes its own calls from a shared recording, and is not green on none', async () => {
  expect(await check(object({}), [{ server: 'notes' }, { server: 'mail', tool: 'send' }])).toEqual(
    [],
  );
  expect(await check(object({}), [{ server: 'default', tool: 'gone' }])).toHaveLength(1);
  expect(await check(object({}), [])).toContainEqual(
    expect.objectContaining({ kind: 'error', id: 'calls/recording' }),
  );
});
