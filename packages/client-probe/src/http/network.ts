import * as http from 'node:http';
import type { IncomingMessage } from 'node:http';
import { McpwardError } from '@mcpward/model';
import { codeOf, limits } from '@mcpward/model/internal';
import { byteLimit, LimitError, NoAnswerError, ServerGoneError } from '../errors';
import { ignore } from '../wait';
import { agentFor, trustedCertificates } from './agent';
import { proxyFor } from './proxy';

export interface Transfer {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

interface Route {
  request: typeof http.request;
  agent: http.Agent;
  ca?: string[];
}

const redirects = [301, 302, 307, 308];
const mostRedirects = 5;

/** HTTP requests that all end when it closes, and that never leave the origin they were meant for. */
export class Network {
  private readonly routes = new Map<string, Promise<Route>>();
  private readonly open = new Set<{ destroy(): void }>();
  private closed = false;

  async request(start: URL, transfer: Transfer): Promise<IncomingMessage> {
    let url = start;
    for (let hops = 0; hops <= mostRedirects; hops++) {
      const response = await this.send(url, transfer);
      const { location } = response.headers;
      if (!location || !redirects.includes(response.statusCode ?? 0)) return response;
      response.destroy();
      url = withinOrigin(location, url, 'redirects');
    }
    throw new McpwardError(`${start.origin} redirects in a circle.`, { remedy: 'Check the URL.' });
  }

  close(): void {
    this.closed = true;
    for (const outgoing of this.open) outgoing.destroy();
    for (const route of this.routes.values()) route.then(({ agent }) => agent.destroy(), ignore);
  }

  private async send(url: URL, { body, ...transfer }: Transfer): Promise<IncomingMessage> {
    const route = this.routes.get(url.origin) ?? routeTo(url);
    this.routes.set(url.origin, route);
    const { request, ...options } = await route;
    if (this.closed) throw new McpwardError('The connection was closed.');
    return new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(url, { ...transfer, ...options }, resolve).on('error', reject);
      this.open.add(outgoing);
      outgoing.once('close', () => this.open.delete(outgoing)).end(body);
    }).catch((error: unknown) => {
      throw networkError(url, error);
    });
  }
}

async function routeTo(url: URL): Promise<Route> {
  const agent = await agentFor(url);
  if (url.protocol === 'http:') return { request: http.request, agent };
  return { request: (await import('node:https')).request, agent, ca: await trustedCertificates() };
}

/** Resolves an address that a server gave. Credentials would go there, so it must be its own. */
export function withinOrigin(address: string, base: URL, how: string): URL {
  const url = URL.canParse(address, base.href) ? new URL(address, base) : undefined;
  if (url?.origin !== base.origin) {
    // Behind a gateway that ends TLS, a framework that adds or drops a slash names plain http.
    const dropsTls = base.protocol === 'https:' && url?.origin === `http://${base.host}`;
    const advice = dropsTls
      ? 'Keep https, and try the URL with or without a final slash.'
      : 'If you trust that address, put it in the config.';
    throw new McpwardError(
      `${base.origin} ${how} to another origin, ${url?.origin ?? 'unreadable'}.`,
      { remedy: `Nothing was sent there. ${advice}` },
    );
  }
  url.username = base.username;
  url.password = base.password;
  return url;
}

export async function readBody(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of response as AsyncIterable<Buffer>) {
      length += chunk.length;
      if (length > limits.bytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new McpwardError('The connection broke in the middle of a response.', { cause: error });
  }
  if (length > limits.bytes) throw new LimitError('sent a response too large to read', byteLimit);
  return Buffer.concat(chunks, length);
}

const explanations: [code: RegExp, what: string, remedy: string][] = [
  [/ECONNREFUSED/, 'the connection was refused', 'Check that the server is running on that port.'],
  [/ENOTFOUND|EAI_AGAIN/, 'the host name is unknown', 'Check the URL.'],
  [/ECONNRESET|EPIPE/, 'the connection was cut', "Look for the cause in the server's log."],
  [/EPROTO|ERR_SSL/, 'TLS failed', 'Check whether the URL should start with http://.'],
  [
    /CERT|SIGNATURE/,
    'its certificate is not trusted',
    'If a private authority issued it, name that certificate in NODE_EXTRA_CA_CERTS.',
  ],
  [
    /ERR_INVALID_(CHAR|HTTP_TOKEN)/,
    'a header holds a character that HTTP does not allow',
    'Check `headers`, and their variables, for a line break or text that is not ASCII.',
  ],
];

const failures = new Map([
  ['ECONNREFUSED', ServerGoneError],
  ['ECONNRESET', NoAnswerError],
]);

/** Node's own message is left out, since it can quote the URL or a header. */
function networkError(url: URL, error: unknown): McpwardError {
  const code = codeOf(error);
  const label = typeof code === 'string' ? code : 'no code';
  const [, what = 'the request failed', remedy = 'Check the URL and the network.'] =
    explanations.find(([pattern]) => pattern.test(label)) ?? [];
  const proxied = proxyFor(url) !== undefined;
  const Failure = failures.get(label) ?? McpwardError;
  return new Failure(
    `Could not reach ${url.origin}${proxied ? ' through the proxy' : ''}: ${what} (${label}).`,
    {
      remedy: proxied ? `${remedy} To bypass the proxy, add ${url.hostname} to NO_PROXY.` : remedy,
    },
  );
}
