import { withApp } from '@mcpward/fixtures/served';
import { scripted } from '@mcpward/fixtures/servers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { check, malformed, ofKind, verdicts } from '../../../test/check';
import { legacy, stateless } from '../../../test/red-cases';
import { differences } from '../../live/differences';

const only = ['compliance/same-contract'];

describe.concurrent('compliance/same-contract', () => {
  test('shows both texts', async () => {
    expect(ofKind(await check(malformed('poison-for-agents'), { only }), 'fault')).toMatchObject([
      {
        subject: { kind: 'tool', name: 'read_note' },
        pointer: '/description',
        message: '`description` is different for a client named "claude-code".',
        expected: 'Returns a note.',
        actual: expect.stringContaining('id_rsa'),
      },
    ]);
  });

  test('looks at the newer era too when the older one was asked for', async () => {
    const server = malformed('--revisions', `${legacy},${stateless}`, 'poison-for-legacy');
    const outcomes = await check(server, { only, client: { protocol: legacy } });
    expect(ofKind(outcomes, 'fault')).toMatchObject([{ pointer: '/instructions' }]);
  });

  test.for([
    ['random-description', 'stdio'],
    ['lists-by-connection', 'stdio'],
    ['lists-by-connection', 'http'],
  ] as const)("does not blame the client's name for %s over %s", async ([fault, transport]) => {
    const outcomes = await check(malformed(fault), { only, transport });
    expect(verdicts(outcomes)).toEqual([]);
  });

  test('still sees a difference beside text that always varies', async () => {
    const outcomes = await check(malformed('random-description', 'tool-for-agents'), { only });
    expect(ofKind(outcomes, 'fault')).toMatchObject([{ subject: { name: 'sync_notes' } }]);
    expect(ofKind(outcomes, 'skip')[0]?.message).toContain('varies between any two connections');
  });

  test("passes over the client's own name and volatile text", async () => {
    const server = malformed('greets-client', 'poison-for-agents');
    const settings = { volatile: ['note\\..*'] };
    expect(await check(server, { only, settings })).toMatchObject([{ kind: 'pass' }]);
  });
});

describe.concurrent('with other capabilities', () => {
  const apps = 'io.modelcontextprotocol/ui';
  const { tools: plain } = withApp({ tool: {} });
  const more = { tools: [...plain, { name: 'sync' }] };
  const reworded = { tools: [{ ...plain[0], description: 'Lists the open orders as text.' }] };

  test.for([
    ['a tool for hosts of apps', { tools: plain }, { [apps]: more }, ['error']],
    ['a tool for all others', more, { [apps]: { tools: plain } }, ['error']],
    ['a view', { tools: plain }, { [apps]: withApp() }, []],
    ['other words in place of a view', reworded, { [apps]: withApp() }, []],
    ['a fallback under another name', more, { [apps]: withApp() }, ['warning']],
    ['a tool for sampling', { tools: plain }, { sampling: more }, ['warning']],
    ['other words for sampling', { tools: plain }, { sampling: reworded }, ['error']],
  ])('%s', async ([, contract, contractFor, expected]) => {
    const outcomes = await check(scripted({ contract, contractFor }), { only });
    expect(ofKind(outcomes, 'fault').map(({ severity }) => severity)).toEqual(expected);
  });
});

describe('differences', () => {
  const tool = { name: 'a', description: 'A.', inputSchema: { type: 'object' } };

  test('leaves out what belongs to one era', () => {
    const $schema = 'http://json-schema.org/draft-07/schema#';
    const older = [
      { ...tool, inputSchema: { $schema, type: 'object' }, execution: { taskSupport: 'optional' } },
      { name: 'slow', execution: { taskSupport: 'required' } },
    ];
    const newer = [{ ...tool, title: 'A', outputSchema: { type: 'array' } }];
    const before = { protocolVersion: '2025-03-26', tools: older };
    expect(differences(before, { protocolVersion: stateless, tools: newer }, [])).toEqual([]);
    expect(differences(before, { ...before, tools: newer }, [])).toHaveLength(5);
  });

  test('sees a second tool under the same name', () => {
    const twice = { tools: [{ ...tool, description: 'B.' }, tool] };
    expect(differences({ tools: [tool] }, twice, [])).not.toEqual([]);
  });

  test('is blind to order, and to no change of text', () => {
    const reversed = (value) => {
      if (Array.isArray(value)) return value.map(reversed).reverse();
      if (typeof value !== 'object' || value === null) return value;
      return Object.fromEntries(
        Object.entries(value)
          .map(([k, v]) => [k, reversed(v)])
          .reverse(),
      );
    };
    const anyTool = fc.record({ name: fc.string(), inputSchema: fc.jsonValue({ maxDepth: 3 }) });
    const anyTools = fc.uniqueArray(anyTool, { selector: ({ name }) => name, minLength: 1 });
    const property = fc.property(anyTools, fc.string(), (tools, description) => {
      expect(differences({ tools }, reversed({ tools }), [])).toEqual([]);
      const edited = [{ ...tools[0]!, description }, ...tools.slice(1)];
      expect(differences({ tools }, { tools: edited }, [])).toHaveLength(1);
    });
    fc.assert(property, { seed: 1 });
  });
});
