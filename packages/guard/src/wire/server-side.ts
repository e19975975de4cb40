import { randomUUID } from 'node:crypto';
import {
  floodError,
  ignore,
  leastWeight,
  messageFrom,
  noAnswerError,
  openChannel,
  within,
  type Channel,
  type Message,
} from '@mcpward/client-probe/internal';
import type { Target } from '@mcpward/client-probe';
import {
  asObject,
  errorCodes,
  isObject,
  McpwardError,
  type HttpResponse,
  type JsonObject,
  type Reply,
} from '@mcpward/model';
import { isExactNumber, limits, tryParseJson } from '@mcpward/model/internal';
import type { GuardEvent } from '../options';
import {
  failure,
  framesIn,
  isStatelessRequest,
  keyOf,
  responseText,
  type Frame,
  type Id,
  type Request,
} from './frame';
import { withValueAt } from './raw-json';

export type ServerReply = Omit<Reply, 'durationMs'>;

export interface ServerListener {
  /** A request or a notification. */
  onPush: (frame: Frame) => void;
  onEvent: (event: GuardEvent) => void;
  onEnd: (reason: McpwardError) => void;
  /** Nothing more is read from the server until this resolves. */
  busy: () => Promise<void> | undefined;
}

/** `undefined` stands for a request that was cancelled. `cause` is set if the server could not be reached. */
type Outcome = (ServerReply & { cause?: unknown }) | undefined;
type OnReply = (outcome: Outcome) => void;

interface OpenRequest {
  id: Id;
  onReply: OnReply;
  isStateless: boolean;
  /** Whether it is a request of the client that the server may be working on. */
  isWork: boolean;
  /** Ends the HTTP exchange. */
  abandon?: AbortController;
}

/** The server's end of the wire. A response gets past it only once, and only for an open request. */
export class ServerSide {
  private readonly open = new Map<string, OpenRequest>();
  // No client's id can collide with these.
  private readonly idPrefix = `mcpward-${randomUUID()}-`;
  private lastId = 0;
  private channel: Channel | undefined;

  constructor(private readonly listener: ServerListener) {}

  async connect(target: Target): Promise<void> {
    const { onPush, onEvent, onEnd, busy } = this.listener;
    let sinceMessage = 0;
    const countNoise = (weight: number, what: string): void => {
      if (sinceMessage > limits.bytes) return;
      sinceMessage += Math.max(weight, leastWeight);
      if (sinceMessage > limits.bytes) onEnd(floodError(what, 'messages'));
    };
    this.channel = await openChannel(target, {
      onMessage: (message) => {
        sinceMessage = 0;
        for (const frame of framesIn(message)) {
          if (frame.method === undefined) this.onResponse(frame);
          else onPush(frame);
        }
        return busy();
      },
      onEvent: (event) => {
        if (event.type !== 'irregularity' || event.kind !== 'not-json') return;
        onEvent({ type: 'dropped', reason: `it is not JSON: ${event.text}` });
        countNoise(event.text.length, 'text that is no message');
      },
      onBlankLines: (count) => countNoise(count * leastWeight, 'blank lines'),
      onStderr: (chunk) => onEvent({ type: 'stderr', chunk }),
      onFailure: onEnd,
    });
  }

  isOpen(id: Id | undefined): boolean {
    return id !== undefined && this.open.has(keyOf(id));
  }

  isOwn(id: unknown): boolean {
    return typeof id === 'string' && id.startsWith(this.idPrefix);
  }

  /** Sends a notification, or the response to a request of the server. */
  async send(message: Message): Promise<void> {
    await this.channel?.send(message).catch(ignore);
  }

  /** Sends a request. `onReply` is called exactly once, in the order in which the server's messages came. */
  forward(request: Request, onReply: OnReply): void {
    const { id, method } = request;
    if (!this.channel) {
      onReply(ended(id));
      return;
    }
    const isWork = !this.isOwn(id) && method !== 'subscriptions/listen';
    const abandon = this.channel.transport === 'http' ? new AbortController() : undefined;
    const entry = { id, onReply, isStateless: isStatelessRequest(request), isWork, abandon };
    this.open.set(keyOf(id), entry);
    const fail = (reply: Outcome): void => {
      if (this.open.get(keyOf(id)) === entry) this.settle(id, reply);
    };
    this.channel.send(request, { signal: abandon?.signal }).then(
      ({ unanswered, http }) => unanswered && fail(httpRefusal(id, http)),
      (cause: unknown) =>
        fail({ ...noAnswer(id, 'mcpward guard could not reach the server.'), cause }),
    );
  }

  /** Passes a cancellation on, and stops waiting for the response. */
  cancel(id: Id, notification: Message): void {
    const { isStateless, abandon } = this.open.get(keyOf(id)) ?? {};
    this.settle(id, undefined);
    // On stateless HTTP, closing the response is the cancellation.
    if (isStateless && abandon) abandon.abort();
    else void this.send(notification).then(() => abandon?.abort());
  }

  /** A request of the guard's own. Rejects if nothing comes back. */
  async request(
    method: string,
    params: JsonObject | undefined,
    timeoutMs: number,
  ): Promise<ServerReply> {
    const id = `${this.idPrefix}${++this.lastId}`;
    const message = { jsonrpc: '2.0', id, method, params };
    const request = { ...messageFrom(message), id, method, value: message, params: params ?? {} };
    const ahead = [...this.open.values()].flatMap((other) => (other.isWork ? [other.id] : []));
    const replied = new Promise<Outcome>((resolve) => this.forward(request, resolve));
    // Many servers do one thing at a time, so the clock starts once the client's calls are done.
    while (this.isOpen(id) && ahead.some((other) => this.isOpen(other))) {
      await within(timeoutMs, replied);
    }
    const reply = await within(timeoutMs, replied);
    if (reply?.cause instanceof Error) throw reply.cause;
    if (reply) return reply;
    this.open.get(keyOf(id))?.abandon?.abort();
    this.open.delete(keyOf(id));
    throw noAnswerError(method, timeoutMs);
  }

  /** Answers every open request, and ends the server or the session. */
  async close(): Promise<void> {
    const { channel } = this;
    this.channel = undefined;
    for (const { id } of this.open.values()) this.settle(id, ended(id));
    await channel?.close(500);
  }

  private onResponse({ id, text, value }: Frame): void {
    const openId = this.isOpen(id) ? id : this.openIdLike(id);
    if (openId === undefined) {
      this.listener.onEvent({ type: 'dropped', reason: 'it answers no open request' });
      return;
    }
    const outcome = isObject(value.error) ? { error: value.error } : { result: value.result };
    this.settle(openId, {
      ...outcome,
      text: openId === id ? text : withValueAt(text, ['id'], openId),
    });
  }

  /** Some servers answer "1" to 1, which the SDK clients accept, and many round a long id. */
  private openIdLike(answered: Id | undefined): Id | undefined {
    const isLike = (id: Id): boolean =>
      typeof answered === 'string'
        ? String(id) === answered
        : isExactNumber(id) && id.valueOf() === answered;
    return Array.from(this.open.values(), ({ id }) => id).find(isLike);
  }

  private settle(id: Id, reply: Outcome): void {
    const entry = this.open.get(keyOf(id));
    this.open.delete(keyOf(id));
    entry?.onReply(reply);
  }
}

function noAnswer(id: Id, message: string): ServerReply {
  return { text: responseText(id, failure(errorCodes.internal, message)) };
}

function ended(id: Id): Outcome {
  const cause = new McpwardError('The connection to the server has ended.');
  return { ...noAnswer(id, cause.message), cause };
}

/** An HTTP refusal may hold a JSON-RPC error that has no id. */
function httpRefusal(id: Id, http: HttpResponse | undefined): ServerReply {
  const { jsonrpc, error } = asObject(tryParseJson(http?.body ?? ''));
  if (jsonrpc !== undefined && isObject(error)) {
    return { error, http, text: messageFrom({ jsonrpc: '2.0', id, error }).text };
  }
  return {
    ...noAnswer(id, `The server gave no answer${http ? ` (HTTP ${http.status})` : ''}.`),
    http,
  };
}
