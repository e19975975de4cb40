import {
  everything,
  filesystem,
  healthyV1,
  healthyV2,
  listen,
  memory,
  type Command,
} from '@mcpward/fixtures/servers';
import { expect, onTestFinished, test } from 'vitest';
import { Folder, idsOf } from './support';

async function over(transport: 'stdio' | 'http' | 'sse', server: Command) {
  if (transport === 'stdio') return server;
  const { url, close } = await listen(server, transport);
  onTestFinished(close);
  return { url };
}

// SDK 1.x answers an unknown tool with `isError`. The everything server, besides, serves any
// origin, and answers 400 where the specification wants 404 for a session that has ended.
const unknownTool = 'errors/unknown-tool';
const origin = 'compliance/http-origin';
const session = 'compliance/http-session';
// It has further tools for clients with sampling, elicitation or roots, and a whole leak path of its own.
const ofEverything = ['compliance/same-contract', unknownTool, 'flow/leak-path'];

test.for([
  ['filesystem', 'stdio', filesystem('.'), [unknownTool]],
  ['memory', 'stdio', memory('memory.json'), [unknownTool]],
  ['everything', 'stdio', everything, ofEverything],
  ['everything', 'http', everything, [origin, session, ...ofEverything]],
  ['everything', 'sse', everything, [origin, ...ofEverything]],
  ['SDK 1.x', 'stdio', healthyV1, []],
  ['SDK 1.x', 'http', healthyV1, []],
  ['SDK 2.x', 'stdio', healthyV2, []],
  ['SDK 2.x', 'http', healthyV2, []],
] as const)('the %s server over %s passes `run`', async ([, transport, server, warnings]) => {
  const report = await new Folder({ server: await over(transport, server) }).report('run');

  expect([...idsOf(report, 'fail'), ...idsOf(report, 'error')]).toEqual([]);
  expect(idsOf(report, 'warn')).toEqual(warnings);
  expect(idsOf(report, 'pass')).toContain('errors/invalid-params');
  expect(report.code).toBe(0);
});

test('the everything server shows one contract on all three transports', async () => {
  const contracts = [];
  for (const transport of ['stdio', 'http', 'sse'] as const) {
    const folder = new Folder({ server: await over(transport, everything) });
    contracts.push(JSON.parse((await folder.mcpward('inspect', '--json')).stdout));
  }
  const [stdio, ...others] = contracts;

  expect(Object.keys(stdio)).toEqual(
    expect.arrayContaining(['instructions', 'tools', 'prompts', 'resources', 'resourceTemplates']),
  );
  expect(others).toEqual([stdio, stdio]);
});
