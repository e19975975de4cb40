import { setTimeout as sleep } from 'node:timers/promises';
import { McpwardError, type HttpResponse } from '@mcpward/model';
import type { SendOptions } from '../channel/channel';
import type { Tokens } from '../oauth/sign-in';
import type { TokenSource } from '../oauth/token-source';
import type { HttpTarget } from '../target';
import { within } from '../wait';
import { Concealer } from './concealer';
import { Cookies } from './cookies';
import { hasAuthorization, mergeHeaders, type Headers } from './headers';
import { Network, seeOther, withinOrigin, type HttpReply, type Transfer } from './network';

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
const renewalGraceMs = 3000;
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

  async close(): Promise<void> {
    this.network.close();
    const source = await this.tokenSource;
    if (source) await within(renewalGraceMs, source.settled());
  }

  private shownHeader(name: string, value: string): string {
    if (name === 'set-cookie') return '***';
    // The session's id goes back as it came, even where a cookie repeats it.
    return name === 'mcp-session-id' ? value : this.concealer.inMessage(value);
  }

  /** With OAuth, a token that the server no longer takes is replaced once. */
  private async sendWithToken(call: Call): Promise<HttpReply> {
    const source = hasAuthorization(call.headers) ? undefined : await this.tokens();
    const tokens = await source?.current();
    const response = await this.send(call, tokens);
    if (!source || !tokens || !isTurnedAway(response, 401)) return response;
    const others = await source.current(tokens.accessToken).catch((error: unknown) => {
      response.destroy();
      throw error;
    });
    if (!others || others.accessToken === tokens.accessToken) return response;
    response.destroy();
    return this.send(call, others);
  }

  private send(
    call: Call,
    { accessToken, refreshToken }: Partial<Tokens> = {},
  ): Promise<HttpReply> {
    const { method, url = this.url, body, signal, keepsRedirect } = call;
    for (const token of [accessToken, refreshToken]) if (token) this.concealer.addToken(token);
    const headers = mergeHeaders(
      userAgent,
      this.target.headers,
      call.protocolHeaders,
      { authorization: accessToken && `Bearer ${accessToken}` },
      call.headers,
    );
    const { cookies } = this;
    return this.network.request(url, { method, headers, body, signal, cookies, keepsRedirect });
  }

  /** A header that the user wrote stands, unless the config has `oauth` too. */
  private tokens(): Promise<TokenSource> | undefined {
    const { oauth, signIns, headers } = this.target;
    if (!oauth && (!signIns || hasAuthorization(headers) || this.url.username)) return undefined;
    return (this.tokenSource ??= import('../oauth/token-source').then(({ TokenSource }) =>
      TokenSource.for(this.target),
    ));
  }
}

function isTurnedAway({ statusCode, redirectedBy }: HttpReply, status: number): boolean {
  return statusCode === status && redirectedBy !== seeOther;
}
