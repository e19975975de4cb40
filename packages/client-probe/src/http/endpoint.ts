import { setTimeout as sleep } from 'node:timers/promises';
import { McpwardError, type HttpResponse } from '@mcpward/model';
import type { SendOptions } from '../channel/channel';
import type { HttpTarget } from '../target';
import { Concealer } from './concealer';
import { Cookies } from './cookies';
import { Network, seeOther, withinOrigin, type HttpReply, type Transfer } from './network';
import type { TokenSource } from './oauth';

type Headers = Readonly<Record<string, string | null | undefined>>;

export interface Call
  extends Pick<SendOptions, 'headers' | 'signal'>, Pick<Transfer, 'keepsRedirect'> {
  method: string;
  url?: URL;
  /** They replace the target's headers, and are in turn replaced by `headers`. */
  protocolHeaders: Headers;
  body?: string;
}

const userAgent = { 'user-agent': 'mcpward' };
const keptBodyLength = 16 * 1024;
const mostPauses = 3;
const longestPauseSeconds = 10;

/** A server's URL together with its credentials. */
export class Endpoint {
  readonly url: URL;
  readonly concealer: Concealer;
  private readonly network = new Network();
  private readonly cookies = new Cookies((name, value) => this.concealer.addCookie(name, value));
  private tokenSource: Promise<TokenSource> | undefined;

  constructor(private readonly target: HttpTarget) {
    if (!/^https?:\/\//i.test(target.url) || !URL.canParse(target.url)) {
      throw new McpwardError("The server's URL is not a valid http or https URL.", {
        remedy: 'Write it in full, such as https://example.com/mcp.',
      });
    }
    this.url = new URL(target.url);
    const parts = [this.url.pathname, this.url.search, ...Object.values(target.headers ?? {})];
    this.concealer = new Concealer(parts);
  }

  /** A server that asks for a short pause gets it. It has not acted on a request that it throttled. */
  async request(call: Call): Promise<HttpReply> {
    for (let pauses = 0; ; pauses++) {
      const response = await this.sendWithToken(call);
      const seconds = Number(response.headers['retry-after'] ?? 1);
      const worthWaiting = pauses < mostPauses && seconds <= longestPauseSeconds;
      if (!isTurnedAway(response, 429) || !worthWaiting) return response;
      response.destroy();
      await sleep(seconds * 1000, undefined, { signal: call.signal });
    }
  }

  /** A public document of the same origin, asked for with no credentials. */
  requestPublic(address: string, signal?: AbortSignal): Promise<HttpReply> {
    const url = withinOrigin(address, new URL(this.url.origin), 'points');
    const headers = { ...userAgent, accept: 'application/json' };
    return this.network.request(url, { method: 'GET', headers, signal });
  }

  summarize(response: HttpReply, body: Buffer = Buffer.alloc(0)): HttpResponse {
    const { statusCode: status = 0, redirectedBy } = response;
    const headers = Object.entries(response.headers).map(
      ([name, value = '']) => [name, this.shownHeader(name, [value].flat().join(', '))] as const,
    );
    // Cut last, so that no secret is cut in two and then missed.
    const start = body.toString('utf8', 0, 2 * keptBodyLength);
    const shown = status >= 300 ? this.concealer.inRefusal(start) : this.concealer.inMessage(start);
    return {
      status,
      headers: Object.fromEntries(headers),
      body: shown.slice(0, keptBodyLength),
      ...(redirectedBy && { redirectedBy }),
    };
  }

  close(): void {
    this.network.close();
  }

  private shownHeader(name: string, value: string): string {
    if (name === 'set-cookie') return '***';
    // The session's id goes back as it came, even where a cookie repeats it.
    return name === 'mcp-session-id' ? value : this.concealer.inMessage(value);
  }

  /** With OAuth, a token that the server no longer takes is replaced once. */
  private async sendWithToken(call: Call): Promise<HttpReply> {
    const overridden = Object.keys(call.headers ?? {}).some((name) =>
      /^authorization$/i.test(name),
    );
    const tokens = overridden ? undefined : await this.tokens();
    const token = await tokens?.current();
    const response = await this.send(call, token);
    if (!tokens || !isTurnedAway(response, 401)) return response;
    response.destroy();
    return this.send(call, await tokens.current(token));
  }

  private send(call: Call, token?: string): Promise<HttpReply> {
    const { method, url = this.url, body, signal, keepsRedirect } = call;
    if (token) this.concealer.addToken(token);
    const headers = mergeHeaders(
      userAgent,
      this.target.headers,
      call.protocolHeaders,
      { authorization: token && `Bearer ${token}` },
      call.headers,
    );
    const { cookies } = this;
    return this.network.request(url, { method, headers, body, signal, cookies, keepsRedirect });
  }

  private tokens(): Promise<TokenSource> | undefined {
    const { oauth } = this.target;
    if (!oauth) return undefined;
    return (this.tokenSource ??= import('./oauth').then(
      ({ TokenSource }) => new TokenSource(oauth, this.url, this.network, () => this.challenge()),
    ));
  }

  /** What the server tells a client that has no token. */
  private async challenge(): Promise<string> {
    const response = await this.send({
      method: this.target.transport === 'sse' ? 'GET' : 'POST',
      protocolHeaders: postHeaders,
      body:
        this.target.transport === 'sse' ? undefined : '{"jsonrpc":"2.0","id":0,"method":"ping"}',
    });
    response.destroy();
    return response.headers['www-authenticate'] ?? '';
  }
}

export const postHeaders = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};

function isTurnedAway({ statusCode, redirectedBy }: HttpReply, status: number): boolean {
  return statusCode === status && redirectedBy !== seeOther;
}

/** Later sets replace earlier ones, whatever the case of a name. `null` leaves a header out. */
function mergeHeaders(...sets: (Headers | undefined)[]): Record<string, string> {
  const merged = new Map<string, [string, string]>();
  for (const [name, value] of sets.flatMap((set) => Object.entries(set ?? {}))) {
    if (value === null) merged.delete(name.toLowerCase());
    else if (value !== undefined) merged.set(name.toLowerCase(), [name, value]);
  }
  return Object.fromEntries(merged.values());
}
