import { isSuccessStatus, McpwardError, type HttpResponse } from '@mcpward/model';
import type { EventSourceMessage } from 'eventsource-parser';
import type { ChannelListener, Delivery, Message, SendOptions } from '../channel/channel';
import { decodeText, irregularity } from '../channel/decode';
import { answerIn, isRequest } from '../channel/messages';
import { ServerGoneError } from '../errors';
import { refusalOf } from '../refusal';
import type { Endpoint } from './endpoint';
import { eventsOf, isMessageEvent } from './event-stream';
import { postHeaders } from './headers';
import { withinOrigin } from './network';
import { glance, receive } from './responses';

const streamHeaders = { accept: 'text/event-stream' };

/** The deprecated HTTP+SSE transport: one stream for all that the server says, and a URL to post to. */
export class HttpWithSse {
  /** Whether the server has shown that it speaks this transport. */
  recognised = false;
  private postUrl: Promise<URL> | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly listener: ChannelListener,
  ) {}

  /** Opens the stream, and gives the URL to post to. */
  open(signal?: AbortSignal): Promise<URL> {
    return (this.postUrl ??= this.findPostUrl(signal));
  }

  async post({ text, value }: Message, { headers, signal }: SendOptions): Promise<Delivery> {
    const { endpoint, listener } = this;
    const url = await this.open();
    const call = { method: 'POST', url, protocolHeaders: postHeaders, headers, body: text, signal };
    const sent = { httpMethod: 'POST', request: value };
    const { http, message, stream } = await receive(
      endpoint,
      listener,
      sent,
      await endpoint.request(call),
    );
    stream?.destroy();
    if (message) await listener.onMessage(message);
    const refused = !isSuccessStatus(http) && !answerIn(message?.value, value);
    return { http, unanswered: isRequest(value) && refused };
  }

  async glance(method: string, { headers, signal }: SendOptions): Promise<HttpResponse> {
    const call = { method, protocolHeaders: streamHeaders, headers, signal };
    return glance(this.endpoint, this.listener, method, await this.endpoint.request(call));
  }

  private async findPostUrl(signal?: AbortSignal): Promise<URL> {
    const { endpoint, listener } = this;
    const response = await endpoint.request({
      method: 'GET',
      protocolHeaders: streamHeaders,
      signal,
    });
    const { http, stream } = await receive(endpoint, listener, { httpMethod: 'GET' }, response);
    if (!stream) throw refusalOf('the GET for its event stream', { http });

    const events = eventsOf(stream, listener);
    for (let next = await events.next(); !next.done; next = await events.next()) {
      const { event = 'message', data } = next.value;
      if (event === 'endpoint') {
        this.recognised = true;
        const url = withinOrigin(data.trim(), endpoint.url, 'asks for messages to be posted');
        void this.relay(events);
        return url;
      }
      listener.onEvent?.(irregularity('endpoint-not-first', event));
    }
    throw new McpwardError('The server ended its event stream before it said where to post.', {
      remedy: 'Check that the URL is that of an HTTP+SSE server.',
    });
  }

  private async relay(events: AsyncIterable<EventSourceMessage>): Promise<void> {
    try {
      for await (const event of events) {
        const message = isMessageEvent(event) ? decodeText(event.data, this.listener) : undefined;
        if (message) await this.listener.onMessage(message);
      }
    } catch (error) {
      if (error instanceof McpwardError) return this.listener.onFailure(error);
    }
    this.listener.onFailure(new ServerGoneError('The server ended its event stream.'));
  }
}
