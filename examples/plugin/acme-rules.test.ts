import { spawnSync } from 'node:child_process';
import { connect } from '@mcpward/client-probe';
import { findingsOf, testRule } from '@mcpward/model/testing';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { healthy, needsTitle } from './acme-rules.js';

const titled = { tools: [{ name: 'search', title: 'Search orders' }] };

test('acme/needs-title', () =>
  testRule(needsTitle, {
    valid: [titled, {}],
    invalid: [{ tools: [{ name: 'search' }] }, { contract: titled, options: { max_length: 5 } }],
  }));

/** A live case: a server in this process, whose `health` tool gives `answer()`. */
async function serving(answer, readOnlyHint = true) {
  const server = new McpServer({ name: 'orders', version: '1.0.0' });
  server.registerTool('health', { annotations: { readOnlyHint } }, answer);
  const connection = await connect(server);
  onTestFinished(() => connection.close());
  return { contract: await connection.capture(), connection };
}

test('acme/healthy', async () =>
  testRule(healthy, {
    valid: [await serving(() => ({ content: [] }))],
    invalid: [await serving(() => ({ content: [], isError: true }))],
  }));

test('acme/healthy does not call a tool that may write', async () => {
  const answer = vi.fn();
  expect(await findingsOf(healthy, await serving(answer, false))).toEqual([]);
  expect(answer).not.toHaveBeenCalled();
});

test('mcpward run loads the plugin, and fails the tool with no title', () => {
  const { status, stdout } = spawnSync(
    process.execPath,
    ['../../packages/cli/bin/mcpward.js', 'run', '--json'],
    { cwd: import.meta.dirname, encoding: 'utf8' },
  );
  expect(status).toBe(1);
  expect(JSON.parse(stdout).results.filter(({ family }) => family === 'acme')).toMatchObject([
    {
      id: 'acme/needs-title',
      status: 'fail',
      subject: { name: 'list_orders' },
      message: 'The tool needs a title of 1 to 30 characters.',
    },
    { id: 'acme/healthy', status: 'pass' },
  ]);
});
