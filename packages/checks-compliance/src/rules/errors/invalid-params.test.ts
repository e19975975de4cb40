import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { check, checkTarget, malformed, ofKind, verdicts } from '../../../test/check';
import { invalidArguments } from '../../live/invalid-arguments';

const only = ['errors/invalid-params'];

describe.concurrent('errors/invalid-params', () => {
  test('shows the arguments and the reply', async () => {
    const [finding] = ofKind(await check(malformed('accepts-missing-argument'), { only }), 'fault');
    expect(finding).toMatchObject({
      subject: { kind: 'tool', name: 'read_note' },
      arguments: {},
      evidence: expect.stringContaining('"text":"Done."'),
      specification: {
        url: 'https://modelcontextprotocol.io/specification/2025-11-25/server/tools',
      },
    });
  });

  test('allows a protocol error before 2025-11-25', async () => {
    const server = malformed('--revisions', '2025-06-18', 'arguments-as-protocol-error');
    const outcomes = await check(server, { only });
    expect(verdicts(outcomes)).toEqual([]);
    expect(ofKind(outcomes, 'pass')[0]?.message).toBe('1 tool refused invalid arguments.');
  });

  test('does not fail what a stock SDK lets through', async () => {
    const server = new McpServer({ name: 'lenient', version: '1' });
    const inputs = {
      none: {},
      anything: { value: z.unknown() },
      preset: { limit: z.number().default(5) },
      coerced: { id: z.string(), limit: z.coerce.number() },
    };
    for (const [name, inputSchema] of Object.entries(inputs)) {
      const definition = { inputSchema, annotations: { readOnlyHint: true } };
      server.registerTool(name, definition, () => ({ content: [] }));
    }
    expect(verdicts(await checkTarget(server, { only }))).toEqual([]);
  });

  test('never counts on a surplus argument, or on one with a default, being refused', () => {
    const closed = { type: 'object', properties: {}, additionalProperties: false };
    expect(invalidArguments(closed)).toEqual([]);
    const limit = { type: 'number', default: 5 };
    const preset = { type: 'object', properties: { limit }, required: ['limit'] };
    expect(invalidArguments(preset)).toEqual([{ limit: expect.any(String) }]);
  });

  test('cannot check a listed tool that the server lacks', async () => {
    const outcomes = await check(malformed(), { only, options: { tools: ['raed_note'] } });
    expect(ofKind(outcomes, 'error')).toMatchObject([{ subject: { name: 'raed_note' } }]);
  });

  test('accounts for 5,000 tools in a few lines', async () => {
    const outcomes = await check(malformed('many-tools'), { only });
    const skips = ofKind(outcomes, 'skip');

    expect(ofKind(outcomes, 'pass')[0]?.message).toBe('200 tools refused invalid arguments.');
    expect(skips.filter(({ subject }) => subject.kind === 'tool')).toHaveLength(50);
    expect(skips.filter(({ subject }) => subject.kind === 'server')).toMatchObject([
      {
        message:
          '2,477 more tools not probed, each because it is not marked read-only. To probe it, list it in `checks.errors.tools`.',
      },
      { message: expect.stringMatching(/^2,276 more tools not probed, each because it is past/) },
    ]);
  });
});
