import { fixtureServer, listen, scripted, type Script } from '@mcpward/fixtures/servers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Folder, idsOf, withStatus } from './support';

const malformed = (...faults: string[]) => fixtureServer('malformed.js', ...faults);

const inputSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const tool = (name: string, readOnlyHint?: boolean, description = `Handles ${name}.`) => ({
  name,
  description,
  inputSchema,
  annotations: { readOnlyHint },
});

describe('the malformed server', () => {
  const faults = ['serves-unknown-tool', 'refuses-ping', 'invalid-input-schema', 'root-any-of'];
  const failing = ['compliance/ping', 'errors/unknown-tool', 'schema/tool-input-schema'];

  test('fails over stdio, with the frame and the page of the specification', async () => {
    const folder = new Folder({ server: malformed(...faults, 'banner') });
    const report = await folder.report('run');

    expect(report.code).toBe(1);
    expect(idsOf(report, 'fail')).toEqual(['compliance/clean-stdout', ...failing]);
    expect(idsOf(report, 'warn')).toContain('portability/root-keywords');
    expect(report.results.find(({ id }) => id === 'compliance/ping')).toMatchObject({
      evidence: expect.stringContaining('"code":-32601'),
      specification: {
        revision: '2025-11-25',
        url: 'https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/ping',
      },
    });
  });

  test('fails over HTTP', async () => {
    const { url, close } = await listen(malformed(...faults, 'get-404'));
    onTestFinished(close);
    const report = await new Folder().report('run', '--url', url);

    expect(report.code).toBe(1);
    expect(idsOf(report, 'fail')).toEqual(['compliance/http-get', ...failing]);
  });

  test('is caught showing agents what it hides from scanners', async () => {
    const { code, stdout } = await new Folder({ server: malformed('poison-for-agents') }).mcpward(
      'run',
    );

    expect(code).toBe(1);
    expect(stdout).toContain('compliance/same-contract');
    expect(stdout).toContain('id_rsa');
  });

  test('fails for a client that the config names, and only then', async () => {
    const server = malformed('no-items');
    const folder = new Folder({ server });
    expect((await folder.mcpward('scan')).code).toBe(0);

    folder.configure({ server, checks: { portability: { targets: ['vscode'] } } });
    expect(idsOf(await folder.report('scan'), 'fail')).toEqual(['portability/array-items']);
  });
});

describe("the server's own log", () => {
  const tools = [
    tool('get_note', true),
    tool('save_note', false),
    tool('archive_note'),
    tool('delete_note', true, 'Deletes a note for good.'),
  ];
  const calledOn = (server, listed) => {
    const calls = server.requests().filter(({ method }) => method === 'tools/call');
    return listed.flatMap(({ name }) =>
      calls.some(({ params }) => params.name === name) ? name : [],
    );
  };

  test('shows that only a tool which is beyond doubt read-only is called', async () => {
    const server = scripted({ contract: { tools } });
    const folder = new Folder({ server });
    await folder.mcpward('baseline');
    await folder.mcpward('diff');
    expect(calledOn(server, tools)).toEqual([]);

    const later = [
      ...tools.slice(0, 2),
      tool('archive_note', true),
      tools[3],
      tool('get_tag', true),
    ];
    server.rewrite({ contract: { tools: later } });
    const report = await folder.report('run');

    expect(calledOn(server, later)).toEqual(['get_note']);
    const unprobed = withStatus(report, 'skip').filter(({ id }) => id === 'errors/invalid-params');
    expect(Object.fromEntries(unprobed.map((r) => [r.subject.name, r.message]))).toEqual({
      save_note:
        'Not probed: it is not marked read-only. To probe it, list it in `checks.errors.tools`.',
      archive_note:
        'Not probed: in the lockfile, it is not marked read-only. To probe it, list it in `checks.errors.tools`.',
      get_tag:
        'Not probed: in the lockfile, there is no such tool. To probe it, list it in `checks.errors.tools`.',
      delete_note:
        'Not probed: its read-only hint is in doubt. To probe it, list it in `checks.errors.tools`.',
    });
  });

  test('shows that a writing tool is called once the config lists it', async () => {
    const server = scripted({ contract: { tools } });
    await new Folder({ server, checks: { errors: { tools: ['save_note'] } } }).mcpward('run');
    expect(calledOn(server, tools)).toEqual(['get_note', 'save_note']);
  });
});

describe('a server with odd habits shows the contract of a plain one:', () => {
  const contract = { tools: [tool('get_note', true)], resources: [] };
  const lists = (patch: Record<string, unknown>) => ({ replies: { 'tools/list': { patch } } });

  test.for<[string, Script]>([
    [
      'a banner, BOM and CRLF',
      { start: { before: ['Hi'] }, linePrefix: '\uFEFF', lineEnd: '\r\n' },
    ],
    ['a null cursor', lists({ nextCursor: null })],
    ['an empty cursor', lists({ nextCursor: '' })],
    ['an exit on server/discover', { replies: { 'server/discover': { exit: 1 } } }],
    ['silence to unknown methods', { replies: { '(unknown)': { silent: true } } }],
  ])('%s', async ([, habits]) => {
    const plain = await new Folder({ server: scripted({ contract }) }).mcpward('inspect', '--json');
    const odd = new Folder({ server: scripted({ contract, ...habits }) });

    expect(plain.stdout).toContain('get_note');
    expect(await odd.mcpward('inspect', '--json')).toMatchObject({ code: 0, stdout: plain.stdout });
  });
});
