import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { Folder, idsOf, withStatus } from './support';

const tool = (name, properties) => ({
  name,
  description: 'Works on notes.',
  inputSchema: { type: 'object', properties },
});
const search = tool('search', { query: { type: 'string' }, limit: { type: 'number' } });

function recording(...calls) {
  return calls
    .map(
      ([name, args]) => `${JSON.stringify({ recordingVersion: 1, tool: name, arguments: args })}\n`,
    )
    .join('');
}

describe('call', () => {
  const outputSchema = { type: 'object', properties: { n: { type: 'number' } } };
  const server = scripted({
    contract: { tools: [search, { ...tool('count', {}), outputSchema }] },
    replies: { 'tools/call count': { patch: { structuredContent: { n: 'many' } } } },
  });

  it.each([
    [['count'], 1, /breaks the outputSchema: structuredContent\/n must be number/],
    [['search', '{"query":"\\u009b2J"}'], 0, /^✓ Result in [\d.]+ ms\n\{"query":"[ -~]+2J"\}\n$/],
    [['search', '{"query":1}'], 1, /^✗ Tool error .* ms\nInvalid arguments/],
    [['serach'], 1, /^✗ Protocol error .*-32602.*Did you mean "search"\?/s],
  ])('%j prints the result, the layer and the time', async (args, code, output) => {
    expect(await new Folder({ server }).mcpward('call', ...args)).toEqual({
      code,
      stdout: expect.stringMatching(output),
      stderr: '',
    });
  });

  it('prints JSON, for a server that is named on the line', async () => {
    const { stdout } = await new Folder().mcpward(
      'call',
      'search',
      '--json',
      '--',
      server.command,
      ...server.args,
    );
    expect(JSON.parse(stdout)).toEqual({
      layer: 'result',
      result: { content: [{ type: 'text', text: '{}' }] },
      durationMs: expect.any(Number),
    });
  });

  it('refuses arguments that are no JSON object', async () => {
    expect(await new Folder({ server }).mcpward('call', 'search', '{query: milk}')).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('single quotes'),
    });
  });
});

describe('recorded calls', () => {
  it('show which real calls an upgrade breaks, and none is made', async () => {
    const server = scripted({ contract: { tools: [search, tool('archive', {})] } });
    const folder = new Folder({ server: { ...server, calls: ['calls.jsonl'] } });
    const calls = recording(
      ['search', {}],
      ['search', { limit: 50 }],
      ['search', { query: 'milk' }],
      ['archive', {}],
    );
    folder.write('calls.jsonl', `${calls}{"recordingVersion":1,"to`);
    await folder.mcpward('baseline');
    expect(await folder.mcpward('diff')).toMatchObject({ code: 0 });

    server.rewrite({
      contract: { tools: [tool('search', { limit: { type: 'number', maximum: 10 } })] },
    });
    for (const command of ['diff', 'run']) {
      const report = await folder.report(command);
      const broken = withStatus(report, 'fail').filter(({ family }) => family === 'calls');
      expect(
        broken.map(({ id, location }) => `${location.file}:${location.line} ${id}`).sort(),
      ).toEqual([
        'calls.jsonl:2 calls/invalid-arguments',
        'calls.jsonl:3 calls/undeclared-property',
        'calls.jsonl:4 calls/unknown-tool',
      ]);
    }
    expect(server.requests().map(({ params }) => params?.name)).not.toContain('search');
  });

  it('are exit 2 if their file is missing', async () => {
    const folder = new Folder({ server: { ...scripted(), calls: ['calls.jsonl'] } });
    await folder.mcpward('baseline');
    const report = await folder.report('diff');
    expect(report.code).toBe(2);
    expect(withStatus(report, 'error')).toMatchObject([
      { id: 'calls/recording', location: { file: 'calls.jsonl' } },
    ]);
  });
});

describe('calls', () => {
  const [find, read] = [
    ['search', { query: 'milk' }],
    ['read', { id: 1 }],
  ];

  it.each([
    ['other values', [find, ['read', { id: 2 }]], [], []],
    ['other values, with --exact', [find, ['read', { id: 2 }]], ['--exact'], ['calls/arguments']],
    ['another type', [find, ['read', { id: '1' }]], [], ['calls/arguments']],
    ['another order', [read, find], [], ['calls/order']],
    ['another tool', [find, ['open', { id: 1 }]], [], ['calls/tool-choice']],
  ])('judges %s', async (_name, actual, flags, failing) => {
    const folder = new Folder();
    folder.write('golden.jsonl', recording(find, read));
    folder.write('actual.jsonl', recording(...actual));
    const report = await folder.report('calls', 'golden.jsonl', 'actual.jsonl', ...flags);
    expect([report.code, idsOf(report, 'fail')]).toEqual([failing.length, failing]);
  });

  it('names the line of a file that is no recording', async () => {
    const folder = new Folder();
    folder.write('golden.jsonl', `${recording(find)}hello\n`);
    expect(await folder.mcpward('calls', 'golden.jsonl', 'golden.jsonl')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('golden.jsonl:2'),
    });
  });
});
