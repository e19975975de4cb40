import { McpwardError, type JsonObject } from '@mcpward/model';
import {
  buildDiscoveryUrls,
  prepareAuthorizationCodeRequest,
  startAuthorization,
} from '@modelcontextprotocol/sdk/client/auth.js';
import { excerpt } from '../channel/decode';
import { isSameIssuer, safeAddress } from './addresses';
import { authenticated, post, refusal, type Attempt } from './posts';
import { stringsIn } from './protection';
import { firstDocument } from './requests';
import type { OAuthClient, Tokens } from './sign-in';

/** A token is renewed when this much of its life has passed. */
const usefulLife = 0.9;

type EndpointKind = 'authorization' | 'token' | 'registration' | 'revocation';

/** What one authorization request is about. */
interface Authorization {
  client: OAuthClient;
  redirectUri: string;
  resource: string;
  scope: string;
  state: string;
}

/** An authorization server. Its endpoints come from its own metadata, never from the server under test. */
export class Issuer {
  private constructor(
    /** Exactly as it spells itself. */
    readonly name: string,
    private readonly metadata: JsonObject,
  ) {}

  /** `source` is the server that named it, if the user did not. */
  static async at(address: string, source?: URL): Promise<Issuer> {
    const metadata = await metadataAt(safeAddress(address, 'The issuer', source));
    if (!metadata) {
      throw new McpwardError(`${excerpt(address)} publishes no authorization server metadata.`, {
        remedy:
          'Set oauth.issuer to the issuer URL, including any tenant path. If the server takes a key instead, give it in `headers`.',
      });
    }
    const name = String(metadata.issuer);
    if (isSameIssuer(name, address)) return new Issuer(name, metadata);
    throw new McpwardError(
      `The metadata of ${excerpt(address)} names another issuer, ${excerpt(name)}.`,
      { remedy: 'No secret was sent. An issuer must name itself exactly.' },
    );
  }

  /** Before 2025-06-18 a server had no metadata of its own, and served that of its issuer. */
  static async servedBy(server: URL): Promise<Issuer> {
    const { issuer = server.origin } = (await metadataAt(new URL(server.origin))) ?? {};
    return Issuer.at(String(issuer), server);
  }

  /** Whether it has promised to name itself in each authorization response (RFC 9207). */
  get namesItself(): boolean {
    return this.metadata.authorization_response_iss_parameter_supported === true;
  }

  /** With OpenID Connect, a refresh token has to be asked for. Alone, that would displace the default scope. */
  lastingScope(scope: string): string {
    const isOffered = stringsIn(this.metadata.scopes_supported).includes('offline_access');
    return scope && isOffered
      ? [...new Set([...scope.split(' '), 'offline_access'])].join(' ')
      : scope;
  }

  /** Throws unless a browser can safely be sent there. */
  requireSignIn(): void {
    this.endpoint('authorization');
    this.endpoint('token');
    if (stringsIn(this.metadata.code_challenge_methods_supported).includes('S256')) return;
    throw new McpwardError(`${this.name} does not offer PKCE with S256.`, {
      remedy:
        'MCP forbids a sign-in without it. Get a token by other means, and give it in `headers`.',
    });
  }

  async register(redirectUri: string, scope: string): Promise<OAuthClient> {
    const remedy = `Register a client there, and set oauth.client_id and oauth.redirect_uri to its own.`;
    if (this.metadata.registration_endpoint === undefined)
      throw new McpwardError(`${this.name} lets no client register itself.`, { remedy });
    const client = {
      client_name: 'mcpward',
      application_type: 'native',
      redirect_uris: [redirectUri],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
      ...(scope && { scope }),
    };
    const attempt = { failure: `${this.name} registered no client`, remedy };
    const request = {
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(client),
    };
    const answer = await post(this.endpoint('registration'), request, attempt);
    const id = textOf(answer.client_id);
    if (!id) throw refusal({}, attempt);
    return {
      id,
      secret: textOf(answer.client_secret),
      method: textOf(answer.token_endpoint_auth_method),
    };
  }

  /** Where to send the browser, and how to turn the code that it brings back into tokens. */
  async authorize(
    request: Authorization,
  ): Promise<{ address: URL; redeem: (code: string) => Promise<Tokens> }> {
    const { client, redirectUri, resource, scope, state } = request;
    const { authorizationUrl, codeVerifier } = await startAuthorization(this.name, {
      // The SDK's own reading of metadata refuses an issuer over members that no step here needs.
      metadata: {
        issuer: this.name,
        response_types_supported: ['code'],
        authorization_endpoint: this.endpoint('authorization').href,
        token_endpoint: this.endpoint('token').href,
      },
      clientInformation: { client_id: client.id },
      redirectUrl: redirectUri,
      scope,
      state,
      resource,
    });
    const redeem = (code: string): Promise<Tokens> => {
      const form = prepareAuthorizationCodeRequest(code, codeVerifier, redirectUri);
      return this.grant(
        client,
        { ...Object.fromEntries(form), resource },
        'Sign in again, and check `oauth` if the config names a client.',
      );
    };
    return { address: authorizationUrl, redeem };
  }

  /** Asks for tokens. `remedy` is for a refusal. */
  async grant(client: OAuthClient, form: Record<string, string>, remedy: string): Promise<Tokens> {
    const requestedAt = Date.now();
    const attempt = { failure: `${this.name} gave no access token`, remedy };
    const answer = await this.postAs(client, 'token', form, attempt);
    const accessToken = textOf(answer.access_token);
    if (!accessToken) throw refusal({}, attempt);
    const lifeMs = Number(answer.expires_in) * 1000;
    return {
      accessToken,
      refreshToken: textOf(answer.refresh_token) ?? form.refresh_token,
      ...(lifeMs > 0 && {
        renewAt: requestedAt + lifeMs * usefulLife,
        expiresAt: requestedAt + lifeMs,
      }),
    };
  }

  /** Whether it has a way to (RFC 7009). */
  async revoke(client: OAuthClient, { accessToken, refreshToken }: Tokens): Promise<boolean> {
    if (this.metadata.revocation_endpoint === undefined) return false;
    const token = refreshToken ?? accessToken;
    const form = { token, token_type_hint: refreshToken ? 'refresh_token' : 'access_token' };
    const remedy = "Withdraw mcpward's access in your account there.";
    const attempt = { failure: `${this.name} did not revoke the token`, remedy };
    await this.postAs(client, 'revocation', form, attempt);
    return true;
  }

  private endpoint(kind: EndpointKind): URL {
    const address = this.metadata[`${kind}_endpoint`];
    if (address === undefined) {
      throw new McpwardError(`${this.name} has no ${kind} endpoint.`, {
        remedy: 'Check oauth.issuer. An issuer that is only for machines needs client credentials.',
      });
    }
    return safeAddress(address, `The ${kind} endpoint`, new URL(this.name));
  }

  private postAs(
    client: OAuthClient,
    kind: EndpointKind,
    form: Record<string, string>,
    attempt: Attempt,
  ): Promise<JsonObject> {
    const methods = stringsIn(this.metadata.token_endpoint_auth_methods_supported);
    const { secrets, ...request } = authenticated(form, client, methods);
    return post(this.endpoint(kind), request, { ...attempt, secrets });
  }
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

function metadataAt(issuer: URL): Promise<JsonObject | undefined> {
  return firstDocument(
    buildDiscoveryUrls(issuer).map(({ url }) => url),
    ['issuer'],
  );
}
