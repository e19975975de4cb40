import { createServerV1 } from '@mcpward/fixtures/healthy-v1';
import { createServerV2 } from '@mcpward/fixtures/healthy-v2';
import { everything, filesystem, healthyV1, healthyV2, scripted } from '@mcpward/fixtures/servers';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { describe, expect, it } from 'vitest';
import { connected, failureOf, modern, namesIn, overHttp } from '../test/probe';
import { captureContract, connect } from '.';

const notesTools = ['echo', 'get_note', 'add_note', 'delete_note'];

describe('real servers', () => {
  it.each([
    ['1.x', healthyV1, 'auto', '2025-11-25'],
    ['2.x', healthyV2, 'auto', modern],
    ['2.x', healthyV2, '2025-06-18', '2025-06-18'],
  ])(
    'SDK %s, case %#, gives one contract over stdio and HTTP',
    async (_, server, protocol, spoken) => {
      const options = { client: { protocol } };
      const contract = await captureContract(server, options);
      expect(contract).toMatchObject({
        protocolVersion: spoken,
        serverInfo: { name: 'notes' },
        capabilities: { tools: {} },
        instructions: expect.stringContaining('notes'),
        prompts: [{ name: 'summarize' }],
        resources: [{ uri: 'notes://about' }],
        resourceTemplates: [{ uriTemplate: 'notes://note/{id}' }],
      });
      expect(namesIn(contract)).toEqual(notesTools);

      const connection = await connected(await overHttp(server), options);
      expect(await connection.capture()).toEqual(contract);
      const reply = await connection.request('tools/call', {
        name: 'get_note',
        arguments: { id: 1 },
      });
      expect(reply.result).toMatchObject({ structuredContent: { text: 'Buy milk.' } });
    },
  );

  it('the everything server gives one contract on all three transports', async () => {
    const contract = await captureContract(everything);
    expect(namesIn(contract)).toContain('echo');
    expect(await captureContract(await overHttp(everything))).toEqual(contract);
    const sse = await connected(await overHttp(everything, 'sse'));
    expect(sse.transport).toBe('sse');
    expect(await sse.capture()).toEqual(contract);
  });

  it('the filesystem server is served when it asks for roots', async () => {
    const options = { client: { capabilities: { roots: {} } } };
    const connection = await connected(filesystem(import.meta.dirname), options);
    expect(namesIn(await connection.capture())).toContain('read_text_file');
    await expect
      .poll(() => connection.wire)
      .toContainEqual({
        type: 'sent',
        message: expect.objectContaining({ result: { roots: [] } }),
      });
  });
});

describe('in process', () => {
  it.each([createServerV1, createServerV2])('takes the result of %o', async (create) => {
    const server = create();
    expect(namesIn(await captureContract(server))).toEqual(notesTools);
    expect(server.isConnected()).toBe(false);
  });

  it('takes a transport', async () => {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await createServerV1().connect(far);
    const connection = await connected(near);
    expect(namesIn(await captureContract(connection))).toEqual(notesTools);
    await far.close();
    expect((await failureOf(connection.request('ping'))).message).toContain('closed');
  });

  it('opens another connection only if it can build another server', async () => {
    const other = await (await connected(() => createServerV1())).openAnother();
    expect((await other.request('ping')).result).toEqual({});
    const single = await connected(createServerV1());
    expect((await failureOf(single.openAnother())).remedy).toContain('function');
  });
});

describe('a connection', () => {
  it('answers ping, declines what it declared, and refuses the rest', async () => {
    const before = ['ping', 'elicitation/create', 'roots/list', 'constructor'].map(
      (method, id) => ({ id, method }),
    );
    const server = scripted({ replies: { initialize: { before } } });
    await connected(server, { client: { capabilities: { elicitation: {} } } });
    await expect
      .poll(() => server.requests().filter(({ method }) => !method))
      .toMatchObject([
        { id: 0, result: {} },
        { id: 1, result: { action: 'decline' } },
        { id: 2, error: { code: -32601 } },
        { id: 3, error: { code: -32601 } },
      ]);
  });

  it('names a request that hangs, cancels it, and goes on', async () => {
    const server = scripted({ replies: { 'tools/call': { silent: true } } });
    const connection = await connected(server);
    const call = connection.request('tools/call', { name: 'slow' }, { id: 'x', timeoutMs: 50 });
    expect((await failureOf(call)).message).toBe(
      'The server did not answer tools/call (slow) within 50 ms.',
    );
    expect((await connection.request('ping')).result).toEqual({});
    await expect
      .poll(() => server.requests())
      .toContainEqual(
        expect.objectContaining({ params: expect.objectContaining({ requestId: 'x' }) }),
      );
  });

  it('accepts malformed replies, and keeps them on the wire as sent', async () => {
    const raws = [
      '{"id":"$id","result":{}}',
      '{"id":$id,"result":{},"error":null}',
      '[{"id":$id,"result":{}}]',
    ];
    const connection = await connected(
      scripted({ replies: { ping: raws.map((raw) => ({ raw })) } }),
    );
    for (const raw of raws) {
      const reply = await connection.request('ping', undefined, { id: 70 });
      expect(reply).toEqual({
        result: {},
        text: raw.replace('$id', '70'),
        message: [JSON.parse(raw.replace('$id', '70'))].flat()[0],
        durationMs: expect.any(Number),
      });
      expect(connection.wire.at(-1)).toEqual({ type: 'received', message: JSON.parse(reply.text) });
    }
  });

  it('closes the connections opened from it, even one that is still opening', async () => {
    const server = scripted();
    const connection = await connect(server);
    const open = await connection.openAnother({ handshake: false });
    server.rewrite({ replies: { initialize: { silent: true } } });
    const opening = failureOf(connection.openAnother());
    await connection.close();
    expect(open.endReason).toBeDefined();
    expect((await opening).message).toContain('closed');
  });

  it('stops when its signal aborts', async () => {
    const controller = new AbortController();
    const server = scripted({ replies: { ping: { silent: true } } });
    const connection = await connected(server, { signal: controller.signal });
    const waiting = failureOf(connection.request('ping'));
    controller.abort(new Error('out of time'));
    expect((await waiting).message).toBe('Stopped: out of time. No answer came to ping.');
    await failureOf(connect(server, { signal: controller.signal }));
  });
});
