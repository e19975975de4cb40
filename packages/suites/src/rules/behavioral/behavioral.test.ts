import { describe, expect, it } from 'vitest';
import { protocolError, runFamily, serve, structured, text, toolError } from '../../../test/server';

const outputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
const data = {
  title: 'Héllo 🌍',
  total: 3,
  none: null,
  flags: { exists: false },
  items: [
    { id: 1, tags: ['a'] },
    { id: 2, tags: ['a', 'b'] },
  ],
};
const tools = {
  data: { respond: () => structured(data) },
  embedded: { respond: () => text(JSON.stringify(data)) },
  echo: { respond: (args) => structured(args) },
  fails: { respond: () => toolError('No such file: a.txt') },
  refuses: { respond: () => protocolError(-32602) },
  typed: { outputSchema, respond: (args) => structured(args) },
  untyped: { outputSchema, respond: () => text('1') },
  asks: { respond: () => ({ result: { resultType: 'input_required' } }) },
  garbled: { respond: () => ({ result: 7 }) },
  silent: { respond: () => undefined },
};

async function run(cases, options = {}) {
  const { connection, calls } = await serve(tools);
  const outcomes = await runFamily('behavioral', connection, { suites: [{ cases }], ...options });
  return {
    calls,
    outcomes: outcomes.filter(
      ({ kind, ...finding }) => kind !== 'skip' && (finding.case ?? kind !== 'pass'),
    ),
  };
}

async function verdicts(tool, expectations, args = {}) {
  const { outcomes } = await run([{ name: 'case', tool, args, expect: expectations }]);
  return outcomes.map(({ kind, ...finding }) => `${kind} ${finding.id}`);
}

describe('error layers and output schemas', () => {
  it.each([
    ['data', {}, 'pass behavioral/case'],
    ['fails', {}, 'fault behavioral/tool-is-error'],
    ['refuses', {}, 'fault behavioral/protocol-error'],
    ['asks', { rejected: true }, 'fault behavioral/case'],
    ['garbled', { rejected: true }, 'error behavioral/case'],
    ['fails', { tool_is_error: true }, 'pass behavioral/tool-is-error'],
    ['data', { tool_is_error: false }, 'pass behavioral/tool-is-error'],
    ['data', { tool_is_error: true }, 'fault behavioral/tool-is-error'],
    ['fails', { tool_is_error: false }, 'fault behavioral/tool-is-error'],
    ['refuses', { tool_is_error: true }, 'fault behavioral/tool-is-error'],
    ['refuses', { tool_is_error: false }, 'fault behavioral/protocol-error'],
    [
      'fails',
      { assert: { '$.content[0].text': { contains: 'a.txt' } } },
      'fault behavioral/tool-is-error',
    ],
    ['fails', { jsonpath: { '$.isError': true } }, 'pass behavioral/jsonpath'],
    ['refuses', { protocol_error_code: -32602 }, 'pass behavioral/protocol-error'],
    ['unlisted', { protocol_error_code: -32602 }, 'pass behavioral/protocol-error'],
    ['refuses', { protocol_error_code: -32601 }, 'fault behavioral/protocol-error'],
    ['data', { protocol_error_code: -32602 }, 'fault behavioral/protocol-error'],
    ['fails', { rejected: true }, 'pass behavioral/rejected'],
    ['refuses', { rejected: true }, 'pass behavioral/rejected'],
    ['data', { rejected: true }, 'fault behavioral/rejected'],
    ['fails', { rejected: false }, 'fault behavioral/rejected'],
    ['unlisted', { rejected: true }, 'fault behavioral/rejected'],
    ['typed', {}, 'fault behavioral/output-schema'],
    ['untyped', {}, 'fault behavioral/output-schema'],
    ['data', { output_matches_schema: true }, 'fault behavioral/output-schema'],
    ['typed', { output_matches_schema: false }, 'pass behavioral/case'],
  ])('%s with %j is a %s', async (tool, expectations, verdict) => {
    expect(await verdicts(tool, expectations)).toEqual([verdict]);
  });

  it('passes a result that matches its schema', async () => {
    expect(await verdicts('typed', {}, { n: 1 })).toEqual(['pass behavioral/output-schema']);
  });

  it('explains that invalid arguments moved to the tool layer', async () => {
    const { outcomes } = await run([
      { name: 'old', tool: 'fails', expect: { protocol_error_code: -32602 } },
    ]);
    expect(outcomes.map((finding) => finding.remedy)).toEqual([
      expect.stringContaining('Since revision 2025-11-25'),
    ]);
  });
});

describe('behavioral/jsonpath', () => {
  it.each([
    ['.total', 3, '3'],
    ['.none', null, false],
    ['.flags', { exists: false }, { exists: true }],
    ['.items[0]', { tags: ['a'], id: 1 }, { id: 1 }],
    ['.items[*].id', [1, 2], [2, 1]],
    ['.items[?@.id == 2].id', 2, 1],
    ['.items[?@.id == 2].id', [2], []],
  ])('%s equals %j, not %j', async (path, right, wrong) => {
    const check = (value) =>
      verdicts('data', { jsonpath: { [`$.structuredContent${path}`]: value } });
    expect(await check(right)).toEqual(['pass behavioral/jsonpath']);
    expect(await check(wrong)).toEqual(['fault behavioral/jsonpath']);
  });

  it.each([
    ['.title', { contains: 'llo' }, { contains: 'bye' }],
    ['.title', { not_contains: 'bye' }, { not_contains: 'llo' }],
    ['.total', { equals: 3 }, { not_contains: 'x' }],
    ['.items', { contains: { id: 2 } }, { contains: { id: 3 } }],
    ['.items[*].tags', { contains: 'a' }, { contains: 'b' }],
    ['.title', { matches: '^H.llo' }, { matches: '^llo' }],
    ['.title', { length: 7 }, { length: 8 }],
    ['.items', { length: 2 }, { length: 1 }],
    ['.items[*]', { count: 2 }, { count: 1 }],
    ['.none', { exists: true }, { exists: false }],
    ['.none', { equals: null }, { at_most: 1 }],
    ['.gone', { exists: false }, { exists: true }],
    ['.gone', { count: 0 }, { not_contains: 'x' }],
    ['.constructor', { exists: false }, { exists: true }],
    ['.total', { greater_than: 2 }, { greater_than: 3 }],
    ['.total', { at_least: 3 }, { at_least: 4 }],
    ['.total', { less_than: 4 }, { less_than: 3 }],
    ['.total', { at_most: 3 }, { at_most: 2 }],
  ])('%s in a text block meets %j, not %j', async (path, right, wrong) => {
    const check = (conditions) =>
      verdicts('embedded', { assert: { [`json:$${path}`]: conditions } });
    expect(await check(right)).toEqual(['pass behavioral/jsonpath']);
    expect(await check(wrong)).toEqual(['fault behavioral/jsonpath']);
  });

  it('fails a path that matches nothing, and points at the JSON in the text', async () => {
    const { outcomes } = await run([
      { name: 'x', tool: 'embedded', expect: { jsonpath: { '$.total': [] } } },
    ]);
    expect(outcomes).toMatchObject([
      {
        kind: 'fault',
        message: '$.total matches nothing.',
        remedy: expect.stringContaining('json:$'),
      },
    ]);
  });
});

describe('a run', () => {
  const create = { name: 'create', tool: 'data', save: { id: '$.structuredContent.items[1].id' } };
  const read = {
    name: 'read',
    tool: 'echo',
    args: { id: '{{saved.id}}', url: '/n/{{ saved.id }}/{{raw}}' },
  };

  it('makes each call once, in order, and reports each case with its place', async () => {
    const location = { file: 'mcpward.yaml', line: 7 };
    const { calls, outcomes } = await run([
      {
        name: 'a',
        tool: 'echo',
        args: { n: 1 },
        expect: { jsonpath: { '$.structuredContent.n': 2 } },
        location,
      },
      { name: 'b', tool: 'fails', expect: { rejected: true } },
      { name: 'c', tool: 'data' },
    ]);
    expect(calls.map(({ name }) => name)).toEqual(['echo', 'fails', 'data']);
    expect(outcomes.map((finding) => finding.case).sort()).toEqual(['a', 'b', 'c']);
    expect(outcomes.find(({ kind }) => kind === 'fault')).toMatchObject({
      case: 'a',
      location,
      arguments: { n: 1 },
      expected: 2,
      actual: 1,
      durationMs: expect.any(Number),
    });
  });

  it('passes saved values on, with their types', async () => {
    const { calls } = await run([create, read]);
    expect(calls[1].arguments).toEqual({ id: 2, url: '/n/2/{{raw}}' });
  });

  it('keeps a saved value literal in a path and in a pattern', async () => {
    const args = { list: ['a', '" || @ == "a', '.*'] };
    const save = { quote: '$.structuredContent.list[1]', any: '$.structuredContent.list[2]' };
    const assert = {
      '$.structuredContent.list[?@ == {{saved.quote}}]': { count: 1 },
      '$.structuredContent.list[0]': { matches: '{{saved.any}}' },
    };
    const { outcomes } = await run([
      { name: 'a', tool: 'echo', args, save },
      { name: 'b', tool: 'echo', args, expect: { assert } },
    ]);
    expect(
      outcomes.filter(({ kind }) => kind === 'fault').map((finding) => finding.actual),
    ).toEqual(['a']);
  });

  it('does not run a case on a value that was not saved, nor on an older one', async () => {
    const { calls, outcomes } = await run([
      create,
      { ...create, name: 'again', tool: 'echo' },
      read,
    ]);
    expect(calls).toHaveLength(2);
    expect(outcomes.map(({ kind }) => kind)).toEqual(['pass', 'fault', 'error']);
  });

  it('goes on after a time-out', async () => {
    const { outcomes } = await run([
      { name: 'hangs', tool: 'silent', timeout_ms: 20, expect: { rejected: true } },
      create,
    ]);
    expect(outcomes.map(({ kind }) => kind)).toEqual(['error', 'pass']);
  });

  it('runs what grep selects, and the cases that save for it', async () => {
    const { calls } = await run([create, { name: 'other', tool: 'fails' }, read], {
      grep: '^READ',
    });
    expect(calls.map(({ name }) => name)).toEqual(['data', 'echo']);
  });

  it('is not green when grep selects nothing', async () => {
    const { outcomes } = await run([create], { grep: 'nothing' });
    expect(outcomes).toMatchObject([
      { kind: 'error', message: expect.stringContaining('No case matches') },
    ]);
  });
});
