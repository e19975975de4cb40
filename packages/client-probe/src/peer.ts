import { randomInt } from 'node:crypto';
import {
  asObject,
  idOf,
  isMessage,
  McpwardError,
  messageOf,
  type Answers,
  type HttpResponse,
  type JsonObject,
  type Reply,
  type RequestOptions,
} from '@mcpward/model';
import { limits, tryParseJson, type RawOptions } from '@mcpward/model/internal';
import type { Channel, ChannelListener, Delivery, Incoming, Message } from './channel/channel';
import { excerpt } from './channel/decode';
import { messageFrom, messagesIn, methodOf } from './channel/messages';
import { openChannel } from './channel/open';
import {
  byteLimit,
  LimitError,
  NoAnswerError,
  noAnswerError,
  ServerGoneError,
  unansweredError,
} from './errors';
import { refusalOf } from './refusal';
import type { Relay } from './relay';
import { answerTo } from './server-requests';
import type { Settings } from './settings';
import type { Target } from './target';
import { ignore, startTimer } from './wait';
import { WireLog } from './wire-log';

type Answer = Pick<Reply, 'result' | 'error' | 'text' | 'message'>;

/** The least that any message or line counts for, so that a flood of tiny ones ends soon too. */
const leastWeight = 128;
/** What a request from the server counts for besides, since it takes time to answer. */
const requestWeight = 4096;

/** JSON-RPC over a channel: ids, replies, time-outs, the server's own requests and the record. */
export class Peer {
  readonly wire: WireLog;
  readonly channel: Promise<Channel>;
  /** Why the conversation is over, once it is. */
  endReason: McpwardError | undefined;
  onNotification: (method: string) => void = ignore;
  /** For the server's own requests, while a call that has answers is under way. */
  answers: Answers | undefined;

  private readonly awaited = new Map<string, (answer: Answer) => void>();
  private readonly interruptions = new Set<(reason: McpwardError) => void>();
  private readonly relay: Relay | undefined;
  private readonly idsFrom: number;
  private lastId: number;
  private opened: Channel | undefined;
  /** Open requests that have a time-out, which a subscription has not. */
  private timedRequests = 0;
  private discoveryId: string | undefined;
  private weightSinceAnswer = 0;
  /** A response since the last answer that matched no request, which may explain a hang. */
  private strayResponse: string | undefined;

  constructor(
    target: Target,
    private readonly settings: Settings,
    { protocolVersion, relay }: { protocolVersion?: string; relay?: Relay } = {},
  ) {
    this.relay = relay;
    this.wire = new WireLog(!relay);
    // Far from the ids that another client counts through, and still 32-bit integers.
    this.lastId = this.idsFrom = relay ? randomInt(2 ** 30, 1.5 * 2 ** 30) : 0;
    if (settings.signal?.aborted) throw abortReason(settings.signal);
    settings.signal?.addEventListener('abort', this.onAbort);
    this.channel = openChannel(target, this.listener(), protocolVersion).then(
      (channel) => (this.opened = channel),
    );
  }

  /** Known once the channel is open. */
  get transport(): Channel['transport'] | undefined {
    return this.opened?.transport;
  }

  async request(method: string, params?: JsonObject, options: RequestOptions = {}): Promise<Reply> {
    const id = options.id ?? this.newId();
    const key = String(id);
    if (this.awaited.has(key)) throw new McpwardError(`The request id ${key} is already in use.`);
    if (method === 'server/discover') this.discoveryId ??= key;
    const answer = new Promise<Answer>((resolve) => this.awaited.set(key, resolve));
    const message = messageFrom({ jsonrpc: '2.0', id, method, ...(params && { params }) });
    const start = performance.now();
    const exchange = async (signal: AbortSignal): Promise<Reply> => {
      const { http, unanswered } = await this.transmit(message, options, signal);
      const reply = unanswered ? answerInBody(http) : await answer;
      return { ...reply, ...(http && { http }), durationMs: performance.now() - start };
    };
    const { timeoutMs } = options;
    const timed = Number(timeoutMs !== Infinity);
    this.timedRequests += timed;
    try {
      return await this.bounded(
        describe(method, params),
        timeoutMs,
        exchange,
        this.relay?.workInHand(),
      );
    } finally {
      this.timedRequests -= timed;
      this.awaited.delete(key);
    }
  }

  /** Sends something to which no reply is awaited. */
  async send(message: Message, options: RawOptions = {}): Promise<HttpResponse | undefined> {
    const what = methodOf(message.value) ?? options.httpMethod ?? 'a message';
    const { http } = await this.bounded(what, options.timeoutMs, (signal) =>
      this.transmit(message, options, signal),
    );
    return http;
  }

  notify(method: string, params?: JsonObject): Promise<HttpResponse | undefined> {
    return this.send(messageFrom({ jsonrpc: '2.0', method, ...(params && { params }) }));
  }

  /** Whether `server/discover` is still unanswered, as it is by a server that ignores what it lacks. */
  get ignoresUnknownMethods(): boolean {
    const { discoveryId, settings } = this;
    return (
      settings.ignoresUnknownMethods || (discoveryId !== undefined && this.awaited.has(discoveryId))
    );
  }

  /** Whether `newId` has given this id. */
  isOwn(id: unknown): boolean {
    return typeof id === 'number' && id > this.idsFrom && id <= this.lastId;
  }

  isAwaiting(id: string): boolean {
    return this.awaited.has(id);
  }

  newId(): number {
    do this.lastId++;
    while (this.awaited.has(String(this.lastId)));
    return this.lastId;
  }

  /** Waits, but no longer than the conversation lasts. */
  async pause(ms: number): Promise<void> {
    await this.bounded('tools/list', ms, () => new Promise(ignore)).catch((error: unknown) => {
      if (!(error instanceof NoAnswerError)) throw error;
    });
  }

  async close(graceMs?: number): Promise<void> {
    this.end(new McpwardError('The connection was closed.'));
    await (await this.channel.catch(ignore))?.close(graceMs);
  }

  /**
   * Runs `work` until it is done, its time is up or the conversation ends. Many servers do one thing
   * at a time, so the time does not count while `isQueued`.
   */
  private async bounded<T>(
    what: string,
    timeoutMs: number | undefined,
    work: (signal: AbortSignal) => Promise<T>,
    isQueued?: () => boolean,
  ): Promise<T> {
    const channel = await this.channel;
    if (this.endReason) throw unansweredError(this.endReason, what);
    const ms = timeoutMs ?? this.settings.callMs;
    const abandon = new AbortController();
    return new Promise((resolve, reject) => {
      const release = (): void => {
        clearTimeout(timer);
        this.interruptions.delete(interrupt);
      };
      const fail = (error: McpwardError): void => {
        release();
        reject(error);
        abandon.abort();
      };
      const interrupt = (reason: McpwardError): void => fail(unansweredError(reason, what));
      let isCounting = !isQueued?.();
      const timer = startTimer(ms, () => {
        if (isCounting)
          return fail(noAnswerError(what, ms, this.strayResponse ?? channel.lastOutput?.()));
        isCounting = !isQueued?.();
        timer.refresh();
      });
      this.interruptions.add(interrupt);
      work(abandon.signal).then(resolve, reject).finally(release);
    });
  }

  private async transmit(
    message: Message,
    { httpMethod = 'POST', ...options }: RawOptions,
    signal: AbortSignal,
  ): Promise<Delivery> {
    if (httpMethod === 'POST' && message.value !== undefined) {
      this.wire.add({ type: 'sent', message: message.value }, message.text.length);
    }
    try {
      const channel = await this.channel;
      const delivery = await channel.send(message, { ...options, httpMethod, signal });
      // Being throttled is no answer, and must not be judged as one.
      if (delivery.http?.status !== 429) return delivery;
      throw refusalOf(methodOf(message.value) ?? httpMethod, delivery);
    } catch (error) {
      if (error instanceof ServerGoneError && !this.relay) this.fail(error);
      throw error;
    }
  }

  private listener(): ChannelListener {
    return {
      onMessage: (message) => this.receive(message),
      onEvent: (event) => {
        this.relay?.onEvent?.(event);
        if (event.type === 'exit') return this.wire.add(event);
        if (event.type === 'http') return this.wire.add(event, event.response.body.length);
        this.wire.addUnasked(event.kind, event, event.text.length);
        this.countUnasked(event.text.length, 'text that is no message');
      },
      onBlankLines: (count) => this.countUnasked(count * leastWeight, 'blank lines'),
      onStderr: (chunk) => {
        this.relay?.onStderr?.(chunk);
        if (!this.servesOther) this.countUnasked(chunk.length, 'output on stderr');
      },
      onFailure: (reason) => this.fail(reason),
    };
  }

  /** Whether what the server says unasked is the relayed client's concern, and so no flood. */
  private get servesOther(): boolean {
    return this.relay !== undefined && (this.timedRequests === 0 || !!this.relay.workInHand());
  }

  private receive(incoming: Incoming): Promise<unknown> | undefined {
    const { text, value, weight } = incoming;
    const frame = { type: 'received', message: value } as const;
    const messages = messagesIn(value).filter(isMessage);
    const answers = messages.filter((message) => this.settle(message, text));
    const requests = messages.filter((message) => methodOf(message) && 'id' in message);
    if (answers.length > 0 || this.servesOther) {
      this.wire.add(frame, weight);
      this.weightSinceAnswer = 0;
      this.strayResponse = undefined;
    } else {
      this.wire.addUnasked(methodOf(value)?.slice(0, 100) ?? 'response', frame, weight);
      this.countUnasked(
        weight + requests.length * requestWeight,
        'notifications and other messages',
      );
    }

    for (const message of messages) {
      if (!('id' in message)) this.onNotification(methodOf(message) ?? '');
    }
    if (this.relay) return this.relay.receive(incoming, answers);
    return requests.length > 0 ? this.answer(requests) : undefined;
  }

  /** Whether the message was an awaited answer. */
  private settle(message: JsonObject, text: string): boolean {
    if (methodOf(message) !== undefined) return false;
    // Some older servers refuse `server/discover` without saying which request they mean.
    const key = idOf(message) ?? ('error' in message ? this.discoveryId : undefined);
    const resolve = key === undefined ? undefined : this.awaited.get(key);
    if (key === undefined || !resolve) {
      if (!this.relay)
        this.strayResponse = `A response with the id of no waiting request: ${excerpt(text)}`;
      return false;
    }
    this.awaited.delete(key);
    resolve({ ...answerFrom(message, text), message });
    return true;
  }

  private async answer(requests: readonly JsonObject[]): Promise<void> {
    for (const request of requests) {
      if (this.endReason) return;
      const answer = answerTo(request, this.settings.capabilities, this.answers);
      await this.send(messageFrom({ jsonrpc: '2.0', id: request.id, ...answer })).catch(ignore);
    }
  }

  private countUnasked(weight: number, what: string): void {
    this.weightSinceAnswer += Math.max(weight, leastWeight);
    if (this.weightSinceAnswer > limits.bytes && !this.endReason) {
      this.fail(new LimitError(`sent a flood of ${what}`, `${byteLimit} between answers`));
    }
  }

  private readonly onAbort = (): void => this.fail(abortReason(this.settings.signal));

  private fail(reason: McpwardError): void {
    if (this.endReason) return;
    this.end(reason);
    this.relay?.onFailure(reason);
    void this.close(0);
  }

  private end(reason: McpwardError): void {
    this.endReason ??= reason;
    this.settings.signal?.removeEventListener('abort', this.onAbort);
    // An answer that has just arrived still reaches its caller.
    setImmediate(() => this.interruptions.forEach((interrupt) => interrupt(reason)));
  }
}

function describe(method: string, params: JsonObject | undefined): string {
  return typeof params?.name === 'string' ? `${method} (${params.name})` : method;
}

/** Some servers spell out the unused member as `null`. */
function answerFrom({ result, error }: JsonObject, text: string): Answer {
  return {
    ...(result !== undefined && (result !== null || !error) && { result }),
    ...(error !== undefined && error !== null && { error }),
    text,
  };
}

/** An HTTP refusal may hold a JSON-RPC error that has no id. */
export function answerInBody(http: HttpResponse | undefined): Answer {
  const text = http?.body ?? '';
  const { jsonrpc, error } = asObject(tryParseJson(text));
  return answerFrom(jsonrpc === undefined ? {} : { error }, text);
}

function abortReason(signal: AbortSignal | undefined): McpwardError {
  const reason: unknown = signal?.reason;
  if (reason instanceof McpwardError) return reason;
  return new McpwardError(`Stopped: ${messageOf(reason).replace(/\.?$/, '.')}`, { cause: reason });
}
