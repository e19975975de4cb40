import {
  answerInBody,
  ignore,
  Peer,
  type Channel,
  type Message,
  type Relay,
  type Settings,
} from '@mcpward/client-probe/internal';
import type { Target } from '@mcpward/client-probe';
import {
  asObject,
  errorCodes,
  isObject,
  McpwardError,
  stringifyJson,
  type HttpResponse,
  type JsonObject,
  type Reply,
} from '@mcpward/model';
import { isExactNumber } from '@mcpward/model/internal';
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
import { signInAdvice } from './sign-in-advice';

export type ServerReply = Omit<Reply, 'durationMs'>;

export interface ServerListener {
  /** A request or a notification. */
  onPush: (frame: Frame) => void;
  onEvent: (event: GuardEvent) => void;
  /** The server has begun a session, perhaps as another version. */
  onSession: () => void;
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
  /** Whether it is a request that the server may be working on. */
  isWork: boolean;
  /** Ends the HTTP exchange. */
  abandon?: AbortController;
}

/** Relays the client's frames beside the guard's own. A response gets past it only once, and only for an open request. */
export class ServerSide {
  /** For the guard's own requests. */
  readonly peer: Peer;
  private readonly open = new Map<string, OpenRequest>();
  private channel: Channel | undefined;

  constructor(
    target: Target,
    readonly settings: Settings,
    private readonly listener: ServerListener,
  ) {
    const { onEvent, onEnd } = listener;
    const relay: Relay = {
      receive: (message, taken) => this.receive(message, taken),
      workInHand: () => this.workInHand(),
      onEvent: (event) => {
        if (event.type === 'http' && asObject(event.request).method === 'initialize')
          listener.onSession();
        if (event.type !== 'irregularity' || event.kind !== 'not-json') return;
        onEvent({ type: 'dropped', reason: `it is not JSON: ${event.text}` });
      },
      onStderr: (chunk) => onEvent({ type: 'stderr', chunk }),
      onFailure: onEnd,
    };
    this.peer = new Peer(target, settings, { relay });
  }

  async connect(): Promise<void> {
    this.channel = await this.peer.channel;
  }

  /** Whether the client has a request open under this id. */
  isOpen(id: Id | undefined): boolean {
    return id !== undefined && this.open.has(keyOf(id));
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
    const isWork = method !== 'subscriptions/listen';
    const abandon = this.channel.transport === 'http' ? new AbortController() : undefined;
    const entry = { id, onReply, isStateless: isStatelessRequest(request), isWork, abandon };
    this.open.set(keyOf(id), entry);
    const fail = (reply: Outcome): void => {
      if (this.open.get(keyOf(id)) === entry) this.settle(id, reply);
    };
    this.channel.send(request, { signal: abandon?.signal }).then(
      ({ unanswered, http }) => unanswered && fail(httpRefusal(id, http)),
      (cause: unknown) =>
        fail({
          ...noAnswer(id, `mcpward guard could not reach the server.${signInAdvice(cause)}`),
          cause,
        }),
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

  /** Answers every open request, and ends the server or the session. */
  async close(): Promise<void> {
    this.channel = undefined;
    for (const { id } of this.open.values()) this.settle(id, ended(id));
    await this.peer.close(500);
  }

  private receive(message: Message, taken: readonly JsonObject[]): Promise<void> | undefined {
    for (const frame of framesIn(message)) {
      if (frame.method !== undefined) this.listener.onPush(frame);
      else if (!taken.includes(frame.value)) this.onResponse(frame);
    }
    return this.listener.busy();
  }

  private workInHand(): (() => boolean) | undefined {
    const work = [...this.open.values()].filter(({ isWork }) => isWork);
    return work.length > 0 ? () => work.some(({ id }) => this.isOpen(id)) : undefined;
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

function httpRefusal(id: Id, http: HttpResponse | undefined): ServerReply {
  const { error } = answerInBody(http);
  if (isObject(error)) return { error, http, text: stringifyJson({ jsonrpc: '2.0', id, error }) };
  return {
    ...noAnswer(
      id,
      `The server gave no answer${http ? ` (HTTP ${http.status})` : ''}.${signInAdvice(http?.status)}`,
    ),
    http,
  };
}
