import type { IncomingMessage } from 'node:http';
import { isEventStream, isSuccessStatus, type HttpResponse } from '@mcpward/model';
import type { ChannelListener, Incoming } from '../channel/channel';
import { decodeBytes, decodeText } from '../channel/decode';
import { isRequest, messagesIn } from '../channel/messages';
import { readBody } from './body';
import type { Endpoint } from './endpoint';
import type { HttpReply } from './network';

export interface Received {
  http: HttpResponse;
  /** An event stream, not yet read. */
  stream?: IncomingMessage;
  /** The JSON in any other body. */
  message?: Incoming;
}

/** Reads a response as far as it can be read at once, and records the exchange. */
export async function receive(
  endpoint: Endpoint,
  listener: ChannelListener,
  sent: { httpMethod: string; request?: unknown },
  response: HttpReply,
): Promise<Received> {
  const streams = isEventStream(response) && response.statusCode === 200;
  const body = streams ? undefined : await readBody(response);
  const http = endpoint.summarize(response, body);
  listener.onEvent?.({ type: 'http', ...sent, response: http });

  if (!body) return { http, stream: response };
  if (body.length === 0) return { http };
  if (http.status === 200 && isRequest(sent.request)) {
    return { http, message: decodeBytes(body, listener) };
  }
  // No message is due here, so a page of text or a gateway's own JSON is no fault.
  const text = isSuccessStatus(http)
    ? body.toString()
    : endpoint.concealer.inRefusal(body.toString());
  const message = decodeText(text, {});
  const isJsonRpc = messagesIn(message?.value).some((one) => 'jsonrpc' in one);
  return isJsonRpc ? { http, message } : { http };
}

/** A GET or DELETE of which only the response matters. An event stream is not waited for. */
export async function glance(
  endpoint: Endpoint,
  listener: ChannelListener,
  httpMethod: string,
  response: HttpReply,
): Promise<HttpResponse> {
  const { http, stream } = await receive(endpoint, listener, { httpMethod }, response);
  stream?.destroy();
  return http;
}
