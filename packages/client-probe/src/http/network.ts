import * as http from 'node:http';
import type { IncomingMessage } from 'node:http';
import { McpwardError } from '@mcpward/model';
import { codeOf } from '@mcpward/model/internal';
import { HangUpError, RedirectError, ServerGoneError } from '../errors';
import { ignore } from '../wait';
import { agentFor, trustedCertificates } from './agent';
import type { Cookies } from './cookies';
import { proxyFor } from './proxy';

export interface Transfer {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  cookies?: Cookies;
  /** A redirect that cannot be followed is then the response, and no error. */
  keepsRedirect?: boolean;
}

export interface HttpReply extends IncomingMessage {
  /** If a redirect led here, its status. Of several, 303 is the one that counts. */
  redirectedBy?: number;
}

interface Route {
  request: typeof http.request;
  agent: http.Agent;
  ca?: string[];
}

/** The request was taken, and its result is to be fetched. It must not be made again. */
export const seeOther = 303;
const redirects = [301, 302, seeOther, 307, 308];
const mostRedirects = 5;

/** HTTP requests that all end when it closes, and that never leave the origin they were meant for. */
export class Network {
  private readonly routes = new Map<string, Promise<Route>>();
  private readonly open = new Set<{ destroy(): void }>();
  private closed = false;

  async request(start: URL, first: Transfer): Promise<HttpReply> {
    let [url, transfer] = [start, first];
    let redirectedBy: number | undefined;
    for (let hops = 0; ; hops++) {
      const response: HttpReply = await this.send(url, transfer);
      const { statusCode = 0, headers } = response;
      response.redirectedBy = redirectedBy;
      await transfer.cookies?.keep(url, headers['set-cookie']);
      if (!headers.location || !redirects.includes(statusCode)) return response;
      try {
        if (hops === mostRedirects) throw endlessRedirects(start);
        url = withinOrigin(headers.location, url, 'redirects');
      } catch (error) {
        if (transfer.keepsRedirect) return response;
        response.destroy();
        throw error;
      }
      response.destroy();
      if (redirectedBy !== seeOther) redirectedBy = statusCode;
      if (statusCode === seeOther) transfer = { ...transfer, method: 'GET', body: undefined };
    }
  }

  close(): void {
    this.closed = true;
    for (const outgoing of this.open) outgoing.destroy();
    for (const route of this.routes.values()) route.then(({ agent }) => agent.destroy(), ignore);
  }

  private async send(url: URL, transfer: Transfer): Promise<IncomingMessage> {
    const { method, body, signal, cookies } = transfer;
    const headers = cookies?.addTo(url, transfer.headers) ?? transfer.headers;
    const route = this.routes.get(url.origin) ?? routeTo(url);
    this.routes.set(url.origin, route);
    const { request, ...options } = await route;
    if (this.closed) throw new McpwardError('The connection was closed.');
    return new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(url, { method, headers, signal, ...options }, resolve).on(
        'error',
        reject,
      );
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
      : 'If you trust that address, put it in the config. If it is a sign-in page, give credentials.';
    throw new RedirectError(
      `${base.origin} ${how} to another origin, ${url?.origin ?? 'unreadable'}.`,
      { remedy: `Nothing was sent there. ${advice}` },
    );
  }
  url.username = base.username;
  url.password = base.password;
  return url;
}

function endlessRedirects({ origin }: URL): RedirectError {
  return new RedirectError(`${origin} redirects in a circle.`, { remedy: 'Check the URL.' });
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
  ['ECONNRESET', HangUpError],
  ['EPIPE', HangUpError],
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
