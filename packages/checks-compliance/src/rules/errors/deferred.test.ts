import { InMemoryTaskStore } from '@modelcontextprotocol/sdk/experimental/tasks/stores/in-memory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { connect } from '@mcpward/client-probe';
import { expect, onTestFinished, test } from 'vitest';
import { checkTarget, verdicts } from '../../../test/check';

const only = ['errors/invalid-params', 'compliance/result-type', 'compliance/result-shape'];
const options = { tools: ['work'] };
const inputSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const done = { resultType: 'complete', content: [] };
const refused = { ...done, isError: true };

/** A stateless server with one tool. `answers` gives a response's members, by method. */
function stateless(answers, extensions = { 'io.modelcontextprotocol/tasks': {} }) {
  const cached = { resultType: 'complete', ttlMs: 0, cacheScope: 'public' };
  const capabilities = { tools: {}, extensions };
  const all = {
    'server/discover': () => ({
      result: { ...cached, supportedVersions: ['2026-07-28'], capabilities },
    }),
    'tools/list': () => ({ result: { ...cached, tools: [{ name: 'work', inputSchema }] } }),
    ...answers,
  };
  const transport = {
    start: async () => {},
    close: async () => {},
    send({ id, method, params }) {
      const response = all[method]?.(params) ?? { error: { code: -32601, message: 'No.' } };
      if (id !== undefined)
        setImmediate(() => transport.onmessage({ jsonrpc: '2.0', id, ...response }));
      return Promise.resolve();
    },
  };
  return transport;
}

const retried = (result) => ({
  'tools/call': ({ requestState }) => ({
    result: requestState ? result : { resultType: 'input_required', requestState: 'a' },
  }),
});
const task = (end) => ({
  'tools/call': () => ({ result: { resultType: 'task', taskId: 'a', status: 'working' } }),
  'tasks/get': () => end && { result: { resultType: 'complete', taskId: 'a', ...end } },
});
const demanding = (requiredCapabilities) => ({
  'tools/call': () => ({ error: { code: -32021, message: 'No.', data: { requiredCapabilities } } }),
});

test.for([
  ['accepts after a retry', retried(done), ['error errors/invalid-params']],
  ['refuses after a retry', retried(refused), []],
  [
    'accepts in a task',
    task({ status: 'completed', result: done }),
    ['error errors/invalid-params'],
  ],
  ['refuses in a task', task({ status: 'completed', result: refused }), []],
  [
    'fails its task',
    task({ status: 'failed', error: { code: -32602 } }),
    ['warning errors/invalid-params'],
  ],
  [
    'ends a task with no content',
    task({ status: 'completed', result: { isError: true } }),
    ['error compliance/result-shape'],
  ],
  [
    'demands what was declared',
    demanding({ extensions: { 'io.modelcontextprotocol/tasks': {} } }),
    ['warning errors/invalid-params'],
  ],
])('a tool that %s', async ([, answers, expected]) => {
  expect(verdicts(await checkTarget(stateless(answers), { only, options }))).toEqual(expected);
});

test.for([
  ['demands a capability', demanding({ sampling: {} })],
  ['loses its task', task(undefined)],
])('a tool that %s has neither refused nor accepted', async ([, answers]) => {
  const findings = await checkTarget(stateless(answers), { only: only.slice(0, 1), options });
  expect(findings.map(({ kind }) => kind)).toEqual(['skip']);
});

test('a task for a client that did not offer to follow one is a fault', async () => {
  const server = stateless(task({ status: 'completed', result: refused }), {});
  expect(verdicts(await checkTarget(server, { only, options }))).toEqual([
    'error compliance/result-type',
  ]);
});

test('a tool of 2025-11-25 that runs only as a task is called as one', async () => {
  const taskStore = new InMemoryTaskStore();
  onTestFinished(() => taskStore.cleanup());
  const capabilities = { tasks: { requests: { tools: { call: {} } } } };
  const server = new McpServer({ name: 'tasks', version: '1' }, { capabilities, taskStore });
  server.experimental.tasks.registerToolTask(
    'work',
    { execution: { taskSupport: 'required' } },
    {
      async createTask({ taskStore: store }) {
        const created = await store.createTask({ pollInterval: 20 });
        const result = { content: [{ type: 'text', text: 'late' }] };
        setTimeout(() => void store.storeTaskResult(created.taskId, 'completed', result), 30);
        return { task: created };
      },
    },
  );
  const connection = await connect(server);
  onTestFinished(() => connection.close());
  const { result } = await connection.follow('tools/call', { name: 'work' });
  expect(result).toMatchObject({ content: [{ text: 'late' }] });
});
