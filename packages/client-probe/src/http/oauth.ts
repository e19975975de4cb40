import {
  asArray,
  asObject,
  challengeParameter,
  McpwardError,
  messageOf,
  type JsonObject,
} from '@mcpward/model';
import { tryParseJson } from '@mcpward/model/internal';
import {
  discoverAuthorizationServerMetadata,
  fetchToken,
} from '@modelcontextprotocol/sdk/client/auth.js';
import { ClientCredentialsProvider } from '@modelcontextprotocol/sdk/client/auth-extensions.js';
import { excerpt } from '../channel/decode';
import type { ClientCredentials } from '../target';
import { readBody } from './body';
import type { Network } from './network';

interface Token {
  value: string;
  resource: string;
  renewAt: number;
}

/** A token is renewed when this much of its life has passed. */
const usefulLife = 0.9;
const wellKnown = '/.well-known/oauth-protected-resource';

/** So that further connections to a server need no token of their own. */
const lastTokens = new WeakMap<ClientCredentials, Token>();

/** Access tokens for one server, by the client credentials grant. */
export class TokenSource {
  private readonly resource: string;
  private pending: Promise<Token> | undefined;

  constructor(
    private readonly credentials: ClientCredentials,
    private readonly server: URL,
    private readonly network: Network,
    private readonly challenge: () => Promise<string>,
  ) {
    this.resource = server.origin + server.pathname.replace(/\/$/, '');
  }

  /** A token that has not expired, and is not the one that the server has just `refused`. */
  async current(refused?: string): Promise<string> {
    const last = lastTokens.get(this.credentials);
    if (last?.resource === this.resource && last.value !== refused && Date.now() < last.renewAt) {
      return last.value;
    }
    this.pending ??= this.obtain().finally(() => (this.pending = undefined));
    return (await this.pending).value;
  }

  private async obtain(): Promise<Token> {
    const { issuer } = this.credentials;
    requireTls(issuer, 'oauth.issuer');
    const challenge = await this.challenge();
    const described = await this.resourceMetadata(challenge);
    requireIssuer(issuer, described.authorization_servers, 'The server');
    const scope =
      this.credentials.scope ??
      challengeParameter(challenge, 'scope') ??
      asArray(described.scopes_supported).join(' ');

    const requestedAt = Date.now();
    const { access_token: value, expires_in: seconds = Infinity } = await this.requestToken(
      scope,
    ).catch((error: unknown) => {
      throw error instanceof McpwardError ? error : this.tokenError(error);
    });
    const token = {
      value,
      resource: this.resource,
      renewAt: requestedAt + seconds * 1000 * usefulLife,
    };
    lastTokens.set(this.credentials, token);
    return token;
  }

  /** Empty if the server publishes none. Only the server's own origin is asked. */
  private async resourceMetadata(challenge: string): Promise<JsonObject> {
    const { origin } = this.server;
    const addresses = new Set([
      challengeParameter(challenge, 'resource_metadata') ?? '',
      this.resource.replace(origin, origin + wellKnown),
      origin + wellKnown,
    ]);
    for (const address of addresses) {
      if (!address.startsWith(`${origin}/`)) continue;
      const response = await this.fetch(address);
      if (response.ok) return asObject(tryParseJson(await response.text()));
    }
    return {};
  }

  /** The token endpoint comes from the pinned issuer alone, never from the server under test. */
  private async requestToken(scope: string): ReturnType<typeof fetchToken> {
    const { issuer, clientId, clientSecret } = this.credentials;
    const fetchFn = this.fetch;
    const metadata = await discoverAuthorizationServerMetadata(issuer, { fetchFn });
    if (!metadata) {
      throw new McpwardError(`${issuer} publishes no authorization server metadata.`, {
        remedy: 'Set oauth.issuer to the issuer URL, including any tenant path.',
      });
    }
    requireIssuer(issuer, [metadata.issuer], "The authorization server's metadata");
    requireTls(metadata.token_endpoint, 'The token endpoint');
    const provider = new ClientCredentialsProvider({
      clientId,
      clientSecret,
      scope: scope || undefined,
      expectedIssuer: issuer,
    });
    return fetchToken(provider, issuer, { metadata, resource: new URL(this.resource), fetchFn });
  }

  /** For the SDK, so that it too honours the proxy, the size limit and the rule on redirects. */
  private readonly fetch = async (url: string | URL, init: RequestInit = {}): Promise<Response> => {
    const { method = 'GET', body } = init;
    const headers = { 'user-agent': 'mcpward', ...Object.fromEntries(new Headers(init.headers)) };
    const form = body instanceof URLSearchParams ? body.toString() : undefined;
    const response = await this.network.request(new URL(url), { method, headers, body: form });
    const text = (await readBody(response)).toString();
    return new Response(text || null, { status: response.statusCode });
  };

  private tokenError(error: unknown): McpwardError {
    const { issuer, clientId, clientSecret } = this.credentials;
    const { errorCode } = asObject(error);
    const basic = Buffer.from(`${clientId}:${clientSecret}`).toString('base64');
    const said = [basic, encodeURIComponent(clientSecret), clientSecret].reduce(
      (text, secret) => (secret ? text.replaceAll(secret, '***') : text),
      messageOf(error),
    );
    const code = typeof errorCode === 'string' ? ` (${errorCode})` : '';
    return new McpwardError(`${issuer} gave no access token${code}.`, {
      remedy: 'Check oauth.client_id, oauth.client_secret and oauth.scope.',
      evidence: excerpt(said) || undefined,
    });
  }
}

/** `named` is absent if the server names no authorization server, and the pinned one stands. */
function requireIssuer(pinned: string, named: unknown, who: string): void {
  const bare = (url: string): string => url.replace(/\/$/, '');
  const issuers = asArray(named).filter((issuer) => typeof issuer === 'string');
  if (issuers.length === 0 || issuers.some((issuer) => bare(issuer) === bare(pinned))) return;
  throw new McpwardError(
    `${who} names the issuer ${excerpt(issuers.join(' or '))}, but the config pins ${pinned}.`,
    { remedy: 'No secret was sent. Change oauth.issuer only if you trust the new issuer.' },
  );
}

function requireTls(address: string, what: string): void {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const local = /^(localhost|127(\.\d+){3}|\[::1])$/.test(url?.hostname ?? '');
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && local)) return;
  throw new McpwardError(`${what} is not an https URL.`, {
    remedy: 'No secret was sent. Plain http is accepted only on this machine.',
  });
}
