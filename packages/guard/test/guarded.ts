import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { asObject, entriesOf, metaKeys, type Contract, type JsonObject } from '@mcpward/model';
import { onTestFinished, vi } from 'vitest';
import {
  startGuard,
  type Guard,
  type GuardEvent,
  type GuardOptions,
  type GuardVerdict,
} from '../src';

export const withHandshake = '2025-11-25';
export const stateless = '2026-07-28';

const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };

export const echo = { name: 'echo', description: 'Repeats a text.', inputSchema };
export const pinned = {
  serverInfo: { name: 'scripted', version: '1.0.0' },
  instructions: 'Be brief.',
  tools: [echo, { name: 'other', description: 'Does nothing.', inputSchema }],
  prompts: [{ name: 'greet', description: 'Greets.' }],
  resources: [{ uri: 'notes://readme', name: 'Readme' }],
  resourceTemplates: [{ uriTemplate: 'notes://{id}', name: 'Note' }],
};

/** Withholds a tool whose schema has changed, and lets all else through. */
function judge(live: Contract): GuardVerdict {
  const withhold = entriesOf(live, 'tool')
    .filter(({ definition }) => !isDeepStrictEqual(definition.inputSchema, inputSchema))
    .map(({ subject }) => subject);
  return { fails: withhold.length > 0, withhold };
}

/** A client that shows the wire as it is. */
export interface Guarded {
  guard: Guard;
  events: GuardEvent[];
  /** Every line that the client has been sent. */
  lines: string[];
  input: PassThrough;
  send: (message: JsonObject) => void;
  request: (method: string, params?: JsonObject, id?: string | number) => Promise<JsonObject>;
  /** The first message that passes the test, now or later. */
  received: (test: (message: JsonObject) => boolean) => Promise<JsonObject>;
  open: () => Promise<JsonObject>;
}

export async function guarded(
  target: GuardOptions['target'],
  { revision = withHandshake, ...options }: Partial<GuardOptions> & { revision?: string } = {},
): Promise<Guarded> {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const events: GuardEvent[] = [];
  const lines: string[] = [];
  createInterface({ input: output }).on('line', (line) => lines.push(line));
  const onEvent = (event: GuardEvent): void => void events.push(event);
  const guard = await startGuard({ target, pinned, judge, input, output, onEvent, ...options });
  onTestFinished(() => guard.close());

  const clientInfo = { name: 'test', version: '1' };
  const _meta = { [metaKeys.protocolVersion]: revision, [metaKeys.clientCapabilities]: {} };
  let lastId = 0;
  const send: Guarded['send'] = (message) =>
    void input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const received: Guarded['received'] = (test) =>
    vi.waitUntil(() => lines.map((line) => asObject(JSON.parse(line))).find(test), {
      timeout: 30_000,
      interval: 5,
    });
  const request: Guarded['request'] = (method, params = {}, id = ++lastId) => {
    send({ id, method, params: revision >= stateless ? { ...params, _meta } : params });
    return received((message) => message.id === id && !('method' in message));
  };
  async function open(): Promise<JsonObject> {
    if (revision >= stateless) return request('server/discover');
    const response = await request('initialize', {
      protocolVersion: revision,
      capabilities: {},
      clientInfo,
    });
    send({ method: 'notifications/initialized' });
    return response;
  }
  return { guard, events, lines, input, send, request, received, open };
}
