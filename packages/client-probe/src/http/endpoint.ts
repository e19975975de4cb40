import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { McpwardError, type HttpResponse } from '@mcpward/model';
import type { SendOptions } from '../channel/channel';
import type { HttpTarget } from '../target';
import { Network, withinOrigin } from './network';
import type { TokenSource } from './oauth';

type Headers = Readonly<Record<string, string | null | undefined>>;

export interface Call extends Pick<SendOptions, 'headers' | 'signal'> {
  method: string;
  url?: URL;
  /** They replace the target's headers, and are in turn replaced by `headers`. */
  protocolHeaders: Headers;
  body?: string;
}

const userAgent = { 'user-agent': 'mcpward' };
const keptBodyLength = 16 * 1024;
/** Anything shorter is a word like `mcp` rather than a secret. */
const shortestSecret = 12;
const mostPauses = 3;
const longestPauseSeconds = 10;

/** A server's URL together with its credentials. */
export class Endpoint {
  readonly url: URL;
  private readonly network = new Network();
  private readonly secrets: ReadonlySet<string>;
  private readonly usedTokens = new Set<string>();
  private tokenSource: Promise<TokenSource> | undefined;

  constructor(private readonly target: HttpTarget) {
    if (!/^https?:\/\//i.test(target.url) || !URL.canParse(target.url)) {
      throw new McpwardError("The server's URL is not a valid http or https URL.", {
        remedy: 'Write it in full, such as https://example.com/mcp.',
      });
    }
    this.url = new URL(target.url);
    const parts = [this.url.pathname, this.url.search, ...Object.values(target.headers ?? {})];
    this.secrets = new Set(parts.flatMap((part) => part.split(/[\s/?&=]/)));
  }

  /** A server that asks for a short pause gets it. It has not acted on a request that it throttled. */
  async request(call: Call): Promise<IncomingMessage> {
    for (let pauses = 0; ; pauses++) {
      const response = await this.sendWithToken(call);
      const seconds = Number(response.headers['retry-after'] ?? 1);
      const worthWaiting = pauses < mostPauses && seconds <= longestPauseSeconds;
      if (response.statusCode !== 429 || !worthWaiting) return response;
      response.destroy();
      await sleep(seconds * 1000, undefined, { signal: call.signal });
    }
  }

  /** A public document of the same origin, asked for with no credentials. */
  requestPublic(address: string, signal?: AbortSignal): Promise<IncomingMessage> {
    const url = withinOrigin(address, new URL(this.url.origin), 'points');
    const headers = { ...userAgent, accept: 'application/json' };
    return this.network.request(url, { method: 'GET', headers, signal });
  }

  /** Refusals are shown to people, and often quote the path or the credentials that were sent. */
  conceal(text: string): string {
    return masked(this.concealTokens(text), this.secrets);
  }

  /** The caller never learns an OAuth token, and so cannot mask one that the server repeats. */
  concealTokens(text: string): string {
    return masked(text, this.usedTokens);
  }

  summarize(response: IncomingMessage, body: Buffer = Buffer.alloc(0)): HttpResponse {
    const status = response.statusCode ?? 0;
    const headers = Object.entries(response.headers).map(
      ([name, value = '']) => [name, [value].flat().join(', ')] as const,
    );
    const start = body.toString('utf8', 0, keptBodyLength);
    return {
      status,
      headers: Object.fromEntries(headers),
      body: status >= 300 ? this.conceal(start) : this.concealTokens(start),
    };
  }

  close(): void {
    this.network.close();
  }

  /** With OAuth, a token that the server no longer takes is replaced once. */
  private async sendWithToken(call: Call): Promise<IncomingMessage> {
    const overridden = Object.keys(call.headers ?? {}).some((name) =>
      /^authorization$/i.test(name),
    );
    const tokens = overridden ? undefined : await this.tokens();
    const token = await tokens?.current();
    const response = await this.send(call, token);
    if (!tokens || response.statusCode !== 401) return response;
    response.destroy();
    return this.send(call, await tokens.current(token));
  }

  private send(call: Call, token?: string): Promise<IncomingMessage> {
    const { method, url = this.url, body, signal } = call;
    if (token) this.usedTokens.add(token);
    const headers = mergeHeaders(
      userAgent,
      this.target.headers,
      call.protocolHeaders,
      { authorization: token && `Bearer ${token}` },
      call.headers,
    );
    return this.network.request(url, { method, headers, body, signal });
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

function masked(text: string, secrets: ReadonlySet<string>): string {
  return [...secrets]
    .filter((secret) => secret.length >= shortestSecret)
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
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
