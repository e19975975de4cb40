import { McpwardError } from '@mcpward/model';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { samplePath, scratchFile } from '../../test/samples';
import { NotAContractError } from './contract';
import { readSaved } from './read-saved';

const [a, b] = ['a', 'b'].map((name) => ({ name, inputSchema: { type: 'object' } }));
const tools = [a, b];
const reply = (result) => JSON.stringify({ jsonrpc: '2.0', id: 1, result });
const failure = (code) => JSON.stringify({ jsonrpc: '2.0', id: 1, error: { code, message: 'No' } });
const read = (content) =>
  readSaved(scratchFile(typeof content === 'string' ? content : JSON.stringify(content)));

test.each([
  ['a bare result', { tools }],
  ['a JSON-RPC reply', reply({ tools })],
  ['a bare list', tools],
  ['an SDK dump', { tools, nextCursor: null, prompts: null, instructions: null, _meta: null }],
  [
    "an item of the Inspector's history",
    { request: { method: 'tools/list' }, response: { tools } },
  ],
  ['a result with notes of its own', { source: 'npm', error: 'none', tools }],
  ['comments, CRLF and a byte order mark', `\uFEFF// Saved\r\n{"tools":${JSON.stringify(tools)},}`],
  ['an event stream', `: hi\r\nevent: message\r\nid: 1\r\ndata: ${reply({ tools })}\r\n\r\n`],
  [
    'an event of several lines, after an empty one and before one that is no message',
    `id: 0\ndata:\n\n${JSON.stringify({ tools }, null, 1).replace(/^/gm, 'data: ')}\n\nevent: ping\ndata: hi`,
  ],
  [
    'the data lines of a stream alone',
    `data: ${reply({ tools: [a], nextCursor: 'x' })}\ndata: ${reply({ tools: [b] })}`,
  ],
  ['every page', `${reply({ tools: [a], nextCursor: 'x' })}\n${reply({ tools: [b] })}\n`],
  ['a list that was asked for twice', `[${reply({ tools: [a] })},${reply({ tools })}]`],
  ['a server without prompts', `${reply({ tools })}\n${failure(-32601)}`],
])('reads %s', async (_, content) => {
  expect(await read(content)).toEqual({ kind: 'contract', contract: { tools } });
});

test("joins the replies in a server's stdout", async () => {
  const handshake = { protocolVersion: '2025-11-25', serverInfo: { name: 's' }, capabilities: {} };
  const notice = '{"jsonrpc":"2.0","method":"notifications/message"}';
  const { contract } = await read([reply(handshake), notice, reply({ tools })].join('\n'));
  expect(contract).toEqual({ ...handshake, tools });
});

test('keeps a key named __proto__ in a file with comments', async () => {
  const { contract } = await read('{"tools":[{"__proto__":{"name":"x"}}]} // saved');
  expect(JSON.stringify(contract)).toBe('{"tools":[{"__proto__":{"name":"x"}}]}');
});

test.each(['mcpward.lock.json', 'original-0.1.lock.json'])('%s is a lockfile', async (sample) => {
  expect((await readSaved(samplePath(sample))).kind).toBe('lockfile');
});

test.each([
  ['one page of many', { tools, nextCursor: 'x' }, 'only part of the tools'],
  ['an error reply', failure(-32000), 'error reply {"code":-32000,"message":"No"}'],
  ["Python's field names", { tools: [{ name: 'a', input_schema: {} }] }, '`input_schema`'],
  ['too many tools', { tools: Array(50_001).fill({}) }, 'limit of 50,000'],
  ['a stream that is cut short', `data: ${reply({ tools })}\n\ndata: {"id"`, 'not valid JSON'],
  [
    'a stream with a stray line',
    `data: ${reply({ tools })}\n\n${reply({ tools: [] })}`,
    'not valid JSON',
  ],
  ['broken JSON', '{"tools": [}', 'not valid JSON'],
])('explains %s', async (_, content, message) => {
  const error = await read(content).catch((thrown: unknown) => thrown);
  expect(error.message).toContain(message);
  expect(error).not.toBeInstanceOf(NotAContractError);
});

test.each([
  [{}],
  [[]],
  [null],
  [{ name: 'a-package', version: '1.0.0' }],
  [{ lockfileVersion: 3, packages: {} }],
  [{ mcpServers: {}, tools: { sandbox: true } }],
  [{ mcp: {}, instructions: ['RULES.md'] }],
])('%j is no contract', async (content) => {
  await expect(read(content)).rejects.toBeInstanceOf(NotAContractError);
});

test('any JSON gives an answer or a clear error', async () => {
  const key = fc.constantFrom(
    'tools',
    'result',
    'error',
    'meta',
    'servers',
    'lockfileVersion',
    'a',
  );
  const value = fc.anything({ key, values: [fc.constantFrom(null, 1, 'text', true)], maxDepth: 4 });
  const property = fc.asyncProperty(value, (content) =>
    read(content).then(Boolean, (error: unknown) => error instanceof McpwardError),
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
