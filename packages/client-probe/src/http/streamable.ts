import { setMaxListeners } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isSuccessStatus, type HttpResponse } from '@mcpward/model';
import type { ChannelListener, Delivery, Incoming, Message, SendOptions } from '../channel/channel';
import { decodeText, irregularity } from '../channel/decode';
import { answerIn, isRequest, messageFrom, methodOf } from '../channel/messages';
import { HangUpError, LimitError } from '../errors';
import { ignore, within } from '../wait';
import type { Endpoint } from './endpoint';
import { eventsOf, isMessageEvent, type StreamPosition } from './event-stream';
import { postHeaders } from './headers';
import { isFailureOf, mayRepeat, sessionLoss, type Outcome } from './lost-session';
import { glance, receive, type Received } from './responses';
import { Session } from './session';

type Deliver = (message: Incoming) => Promise<unknown> | undefined;

const defaultRetryMs = 1000;
/** How long a stream may stay open after its answer. */
const lingerMs = 300;
const farewellMs = 2000;
const renewalMs = 30_000;
/** An integer, as some servers take no other id, and past those that clients count through. */
const questionId = 2 ** 31 - 1;

/** Streamable HTTP, in both eras. */
export class StreamableHttp {
  private readonly session: Session;
  private readonly closing = new AbortController();
  private standingStream: Promise<HttpResponse | undefined> | undefined;
  private renewal: Promise<boolean> | undefined;
  private sessionDeleted = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly listener: ChannelListener,
    protocolVersion: string | undefined,
  ) {
    this.session = new Session(protocolVersion);
    setMaxListeners(0, this.closing.signal);
  }

  async post(message: Message, options: SendOptions): Promise<Delivery> {
    const { id } = this.session;
    const isInSession = isRequest(message.value) && methodOf(message.value) !== 'initialize';
    if (id === undefined || !isInSession || options.headers || this.sessionDeleted) {
      return this.exchange(message, options, this.deliver);
    }
    let held: Incoming | undefined;
    const delivery = await this.exchange(message, options, (incoming) => {
      if (held || !isFailureOf(message.value, incoming.value)) return this.deliver(incoming);
      held = incoming;
      return undefined;
    });
    const outcome = { request: message.value, http: delivery.http, failure: held?.value };
    const loss = sessionLoss(outcome);
    if (loss && (await this.replaceSession(id, loss)) && mayRepeat(outcome)) {
      return this.exchange(message, options, this.deliver);
    }
    if (held) await this.deliver(held);
    return delivery;
  }

  async glance(method: string, { headers, signal }: SendOptions): Promise<HttpResponse> {
    // A server may allow one such stream for each session.
    const standing =
      method === 'GET' && !headers && !this.sessionDeleted && (await this.standingStream);
    if (standing) return standing;
    const protocolHeaders = { ...this.session.headersFor(), accept: 'text/event-stream' };
    const call = { method, protocolHeaders, headers, signal, keepsRedirect: true };
    const http = await glance(
      this.endpoint,
      this.listener,
      method,
      await this.endpoint.request(call),
    );
    if (method === 'DELETE' && isSuccessStatus(http)) this.sessionDeleted = true;
    return http;
  }

  async close(): Promise<void> {
    this.closing.abort();
    if (this.session.id === undefined || this.sessionDeleted) return;
    await within(farewellMs, this.glance('DELETE', {}).catch(ignore));
  }

  private readonly deliver: Deliver = (message) => this.listener.onMessage(message);

  private async exchange(
    message: Message,
    options: SendOptions,
    deliver: Deliver,
  ): Promise<Delivery> {
    return this.finish(message, await this.begin(message, options), options.signal, deliver);
  }

  private async begin(message: Message, { headers, signal }: SendOptions): Promise<Received> {
    const { endpoint, listener } = this;
    const protocolHeaders = { ...postHeaders, ...this.session.headersFor(message.value) };
    const call = { method: 'POST', protocolHeaders, headers, body: message.text, signal };
    const sent = { httpMethod: 'POST', request: message.value };
    const received = await receive(endpoint, listener, sent, await endpoint.request(call));
    this.session.noteResponse(message, received.http);
    if (methodOf(message.value) === 'notifications/initialized' && isSuccessStatus(received.http)) {
      this.listen();
    }
    return received;
  }

  /** Hands on what the response holds, up to the answer. */
  private async finish(
    request: Message,
    { http, stream, message }: Received,
    signal: AbortSignal | undefined,
    deliver: Deliver,
  ): Promise<Delivery> {
    if (stream && isRequest(request.value)) {
      await this.awaitAnswer(request, stream, signal, deliver);
      return { http };
    }
    if (stream)
      await within(lingerMs, this.read(stream, {}, deliver)).finally(() => stream.destroy());
    const answer = answerIn(message?.value, request.value);
    if (answer) this.session.noteAnswer(request, answer);
    if (message) await deliver(message);
    return { http, unanswered: isRequest(request.value) && !answer };
  }

  /** Before 2026-07-28, a stream that ends early can be taken up again where it stopped. */
  private async awaitAnswer(
    request: Message,
    first: IncomingMessage,
    signal: AbortSignal | undefined,
    deliver: Deliver,
  ): Promise<void> {
    const position: StreamPosition = {};
    let stream: IncomingMessage | undefined = first;
    while (stream) {
      if (await this.readToAnswer(request, stream, position, deliver, stream === first)) return;
      if (position.lastEventId === undefined || this.session.isStateless(request.value)) break;
      await this.retryDelay(position);
      ({ stream } = await this.openStream(position, signal));
    }
    const method = methodOf(request.value) ?? 'a request';
    throw new HangUpError(`The server ended its event stream before it answered ${method}.`, {
      remedy: "Look for the cause in the server's log, and in the time-outs of any gateway.",
    });
  }

  /** Whether the answer came. Reading goes on for a moment after it, to see the stream end. */
  private readToAnswer(
    request: Message,
    stream: IncomingMessage,
    position: StreamPosition,
    deliver: Deliver,
    shouldEnd: boolean,
  ): Promise<boolean> {
    const cutOff = (): void => {
      if (stream.complete || stream.destroyed) return;
      const method = methodOf(request.value) ?? '';
      if (shouldEnd) this.listener.onEvent?.(irregularity('stream-left-open', method));
      stream.destroy();
    };
    return new Promise((resolve, reject) => {
      const watch: Deliver = (message) => {
        const answer = answerIn(message.value, request.value);
        if (answer) this.session.noteAnswer(request, answer);
        const busy = deliver(message);
        if (answer) {
          resolve(true);
          // Deferred once more, so that an end which arrived while we were busy is seen first.
          if (!stream.complete) setTimeout(() => setImmediate(cutOff), lingerMs).unref();
        }
        return busy;
      };
      this.read(stream, position, watch).then(() => resolve(false), reject);
    });
  }

  private async read(
    stream: IncomingMessage,
    position: StreamPosition,
    deliver: Deliver,
  ): Promise<void> {
    for await (const event of eventsOf(stream, this.listener, position)) {
      const message = isMessageEvent(event) ? decodeText(event.data, this.listener) : undefined;
      if (message) await deliver(message);
    }
  }

  /** Keeps the stream open on which the server speaks unasked, for as long as it offers one. */
  private listen(): void {
    const position: StreamPosition = {};
    const first = this.openStream(position, this.closing.signal);
    const standing = first.then(({ http }) => http, ignore);
    this.standingStream = standing;
    const follow = async (): Promise<void> => {
      for (let { stream } = await first; stream;) {
        await this.read(stream, position, this.deliver);
        await this.retryDelay(position);
        if (this.standingStream !== standing || this.sessionDeleted) return;
        ({ stream } = await this.openStream(position, this.closing.signal));
      }
    };
    follow().catch((error: unknown) => {
      if (error instanceof LimitError) this.listener.onFailure(error);
    });
  }

  private async openStream(
    { lastEventId }: StreamPosition,
    signal?: AbortSignal,
  ): Promise<Received> {
    const protocolHeaders = {
      ...this.session.headersFor(),
      accept: 'text/event-stream',
      'last-event-id': lastEventId,
    };
    const response = await this.endpoint.request({ method: 'GET', protocolHeaders, signal });
    return receive(this.endpoint, this.listener, { httpMethod: 'GET' }, response);
  }

  private async retryDelay({ retryMs = defaultRetryMs }: StreamPosition): Promise<void> {
    const ms = Math.min(Math.max(retryMs, 10), 60_000);
    await sleep(ms, undefined, { signal: this.closing.signal });
  }

  /** Whether a new session has taken the place of this one. If not, the next request tries again. */
  private async replaceSession(id: string, loss: 'stated' | 'suspected'): Promise<boolean> {
    const renew = async (): Promise<boolean> =>
      this.session.id !== id ||
      ((loss === 'stated' || (await this.isSessionLost())) && (await this.reopen()));
    this.renewal ??= renew().finally(() => (this.renewal = undefined));
    return this.renewal;
  }

  /** A live session may hold the user's work, so a second request has to fail before it is given up. */
  private async isSessionLost(): Promise<boolean> {
    const question = messageFrom({ jsonrpc: '2.0', id: questionId, method: 'tools/list' });
    return sessionLoss(await this.askAside(question)) !== undefined;
  }

  /** Repeats the handshake. */
  private async reopen(): Promise<boolean> {
    const { id, opening } = this.session;
    for (const message of opening) {
      const { http, failure } = await this.askAside(message);
      if (failure === undefined && http && isSuccessStatus(http)) continue;
      Object.assign(this.session, { id, opening });
      return false;
    }
    return true;
  }

  /** For a message whose answer the client does not await. */
  private async askAside(message: Message): Promise<Outcome> {
    const request = message.value;
    let failure: unknown;
    const signal = AbortSignal.any([this.closing.signal, AbortSignal.timeout(renewalMs)]);
    const { http } = await this.exchange(message, { signal }, (incoming) => {
      if (isFailureOf(request, incoming.value)) failure = incoming.value;
      else if (!answerIn(incoming.value, request)) return this.deliver(incoming);
      return undefined;
    });
    return { request, http, failure };
  }
}
