import { tryParseJson } from '@mcpward/model/internal';
import type { Channel, ChannelListener, Delivery, Message, SendOptions } from '../channel/channel';
import { methodOf } from '../channel/messages';
import { LimitError } from '../errors';
import type { HttpTarget } from '../target';
import { ignore, within } from '../wait';
import { Endpoint } from './endpoint';
import { glance } from './responses';
import { HttpWithSse } from './sse';
import { StreamableHttp } from './streamable';

/** How a server that speaks only HTTP+SSE turns down a POST to its stream's URL. */
const olderTransportStatuses = [400, 404, 405, 406, 415, 501];
/** An event stream that names no endpoint in this time is not HTTP+SSE. */
const endpointWaitMs = 5000;

/** Streamable HTTP, or HTTP+SSE if the target says so or the server turns out to need it. */
export class HttpChannel implements Channel {
  private readonly endpoint: Endpoint;
  private readonly listener: ChannelListener;
  private carrier: StreamableHttp | HttpWithSse;
  private closing: Promise<void> | undefined;

  constructor(target: HttpTarget, listener: ChannelListener, protocolVersion?: string) {
    this.endpoint = new Endpoint(target);
    const { concealer } = this.endpoint;
    this.listener = {
      onMessage: (message) => {
        const text = concealer.inMessage(message.text);
        const shown =
          text === message.text ? message : { ...message, text, value: tryParseJson(text) };
        return listener.onMessage(shown);
      },
      onEvent: (event) =>
        listener.onEvent?.(
          event.type === 'irregularity'
            ? { ...event, text: concealer.inMessage(event.text) }
            : event,
        ),
      onBlankLines: listener.onBlankLines?.bind(listener),
      onFailure: (reason) => {
        if (!this.closing) listener.onFailure(reason);
      },
    };
    this.carrier =
      target.transport === 'sse'
        ? new HttpWithSse(this.endpoint, this.listener)
        : new StreamableHttp(this.endpoint, this.listener, protocolVersion);
  }

  get transport(): 'http' | 'sse' {
    return this.carrier instanceof HttpWithSse ? 'sse' : 'http';
  }

  async send(message: Message, options: SendOptions = {}): Promise<Delivery> {
    const { httpMethod = 'POST', publicDocument, signal } = options;
    try {
      if (httpMethod === 'POST') return await this.post(message, options);
      if (publicDocument === undefined) {
        return { http: await this.carrier.glance(httpMethod, options) };
      }
      const response = await this.endpoint.requestPublic(publicDocument, signal);
      return {
        http: await glance(this.endpoint, { ...this.listener, onEvent: ignore }, 'GET', response),
      };
    } catch (error) {
      if (error instanceof LimitError) this.listener.onFailure(error);
      throw error;
    }
  }

  close(): Promise<void> {
    const ending = async (): Promise<void> => {
      if (this.carrier instanceof StreamableHttp) await this.carrier.close();
      await this.endpoint.close();
    };
    return (this.closing ??= ending());
  }

  private async post(message: Message, options: SendOptions): Promise<Delivery> {
    const delivery = await this.carrier.post(message, options);
    if (this.transport === 'sse' || options.headers || !suggestsSse(message, delivery)) {
      return delivery;
    }

    const older = new HttpWithSse(this.endpoint, this.listener);
    const attempt = new AbortController();
    const opened = older.open(attempt.signal).catch((error: unknown) => {
      // Once it has named an endpoint, its faults say more than the refused POST does.
      if (older.recognised) throw error;
    });
    if (!(await within(endpointWaitMs, opened))) {
      attempt.abort();
      return delivery;
    }
    this.carrier = older;
    return older.post(message, options);
  }
}

function suggestsSse({ value }: Message, { http, unanswered = false }: Delivery): boolean {
  return (
    unanswered &&
    methodOf(value) === 'initialize' &&
    olderTransportStatuses.includes(http?.status ?? 0)
  );
}
