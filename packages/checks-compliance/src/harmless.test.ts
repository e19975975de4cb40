import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, test } from 'vitest';
import { check, ofKind } from '../test/check';
import { inventedName } from './live/replies';

const inputSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const tool = (name, members = {}) => ({ name, description: 'A tool.', inputSchema, ...members });
const readOnly = { annotations: { readOnlyHint: true } };

const tools = [
  tool('read', readOnly),
  tool('write', { annotations: { readOnlyHint: false } }),
  tool('unmarked'),
  tool('quoted', { annotations: { readOnlyHint: 'true' } }),
  tool('twin', readOnly),
  tool('twin'),
  tool('task', { ...readOnly, execution: { taskSupport: 'required' } }),
  tool('__proto__'),
  // It has taken the name that would otherwise be invented.
  tool(inventedName({})),
];

/** The listed tools that the server's own log shows to have been called, on any connection. */
function called(server) {
  const calls = server.requests().filter(({ method }) => method === 'tools/call');
  const names = calls.map(({ params }) => params?.name);
  return [...new Set(names.filter((name) => tools.some((listed) => listed.name === name)))];
}

describe.concurrent('a whole run', () => {
  test.for([
    ['stdio', '2025-11-25'],
    ['stdio', '2026-07-28'],
    ['http', '2025-11-25'],
    ['http', '2026-07-28'],
  ] as const)('calls no writing tool over %s in %s', async ([transport, protocolVersion]) => {
    const server = scripted({ contract: { protocolVersion, tools } });
    await check(server, { transport });
    expect(called(server)).toEqual(['read']);
  });

  test('calls a writing tool that the user listed, and not one that the caller rules out', async () => {
    const server = scripted({ contract: { tools } });
    const outcomes = await check(server, {
      options: { tools: ['write'] },
      whyNotCallable: () => 'it was not read-only in the lockfile',
    });

    expect(called(server)).toEqual(['write']);
    expect(ofKind(outcomes, 'skip')).toContainEqual(
      expect.objectContaining({
        subject: { kind: 'tool', name: 'read' },
        message:
          'Not probed: it was not read-only in the lockfile. To probe it, list it in `checks.errors.tools`.',
      }),
    );
  });
});
