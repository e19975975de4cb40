import { McpwardError, type JsonObject } from '@mcpward/model';
import {
  buildDiscoveryUrls,
  prepareAuthorizationCodeRequest,
  registerClient,
  selectClientAuthMethod,
  startAuthorization,
} from '@modelcontextprotocol/sdk/client/auth.js';
import type { OAuthMetadata } from '@modelcontextprotocol/sdk/shared/auth.js';
import { excerpt } from '../channel/decode';
import { isSameIssuer, safeAddress } from './addresses';
import { stringsIn } from './protection';
import { exchange, firstDocument, isOutage, tryLater } from './requests';
import type { OAuthClient, Tokens } from './sign-in';

/** A token is renewed when this much of its life has passed. */
const usefulLife = 0.9;

/** What one authorization request is about. */
interface Authorization {
  client: OAuthClient;
  redirectUri: string;
  resource: string;
  scope: string;
  state: string;
}

/** A request that the issuer may refuse, and what the user is then told. */
interface Attempt {
  /** Completes "The issuer …". */
  failure: string;
  remedy: string;
  /** What it must not be heard to repeat. */
  secrets?: (string | undefined)[];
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
    const clientMetadata = {
      client_name: 'mcpward',
      application_type: 'native',
      redirect_uris: [redirectUri],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
    const attempt = { failure: 'registered no client', remedy };
    const registered = await registerClient(this.name, {
      metadata: this.forSdk('registration'),
      clientMetadata,
      scope: scope || undefined,
      fetchFn: async (url, { body } = {}) => {
        const headers = { 'content-type': 'application/json' };
        const answer = await this.post(new URL(url), headers, body as string, attempt);
        if (typeof answer.client_id !== 'string') throw this.refusal(answer, attempt);
        // Not every issuer repeats what it was sent.
        const { client_id, client_secret, token_endpoint_auth_method } = answer;
        return Response.json({
          redirect_uris: [redirectUri],
          client_id,
          client_secret,
          token_endpoint_auth_method,
        });
      },
    });
    const { client_id: id, client_secret: secret, token_endpoint_auth_method: method } = registered;
    return { id, secret: secret || undefined, method };
  }

  /** Where to send the browser, and how to turn the code that it brings back into tokens. */
  async authorize(
    request: Authorization,
  ): Promise<{ address: URL; redeem: (code: string) => Promise<Tokens> }> {
    const { client, redirectUri, resource, scope, state } = request;
    const { authorizationUrl, codeVerifier } = await startAuthorization(this.name, {
      metadata: this.forSdk('authorization'),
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
    const secrets = [form.refresh_token, form.code, form.code_verifier];
    const attempt = { failure: 'gave no access token', remedy, secrets };
    const answer = await this.postAs(client, this.endpoint('token'), form, attempt);
    const { access_token: accessToken, refresh_token: successor } = answer;
    if (typeof accessToken !== 'string' || !accessToken) throw this.refusal({}, attempt);
    const lifeMs = Number(answer.expires_in) * 1000;
    return {
      accessToken,
      refreshToken: typeof successor === 'string' && successor ? successor : form.refresh_token,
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
    const attempt = { failure: 'did not revoke the token', remedy, secrets: [token] };
    await this.postAs(client, this.endpoint('revocation'), form, attempt);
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

  /** The SDK's own reading of metadata refuses an issuer over members that no step here needs. */
  private forSdk(kind: EndpointKind): OAuthMetadata {
    return {
      issuer: this.name,
      response_types_supported: ['code'],
      [`${kind}_endpoint`]: this.endpoint(kind).href,
    } as OAuthMetadata;
  }

  private postAs(
    { id, secret, method }: OAuthClient,
    url: URL,
    form: Record<string, string>,
    attempt: Attempt,
  ): Promise<JsonObject> {
    const chosen = selectClientAuthMethod(
      { client_id: id, client_secret: secret, token_endpoint_auth_method: method },
      stringsIn(this.metadata.token_endpoint_auth_methods_supported),
    );
    const headers: Record<string, string> = { 'content-type': 'application/x-www-form-urlencoded' };
    const body = new URLSearchParams(form);
    // RFC 6749, section 2.3.1: each part is form-encoded first, which the SDK leaves out.
    const basic = secret && btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`);
    if (basic && chosen === 'client_secret_basic') headers.authorization = `Basic ${basic}`;
    else body.set('client_id', id);
    if (secret && chosen === 'client_secret_post') body.set('client_secret', secret);
    const secrets = [basic, secret, ...(attempt.secrets ?? [])];
    return this.post(url, headers, body.toString(), { ...attempt, secrets });
  }

  private async post(
    url: URL,
    headers: Record<string, string>,
    body: string,
    attempt: Attempt,
  ): Promise<JsonObject> {
    const { status, json } = await exchange(url, { method: 'POST', headers, body });
    // Some issuers refuse with 200.
    if (status < 300 && json.error === undefined) return json;
    const remedy = isOutage(status) ? tryLater : attempt.remedy;
    throw this.refusal({ error: `HTTP ${status}`, ...json }, { ...attempt, remedy });
  }

  /** Only the members of an OAuth error are shown, since any other may hold a token. */
  private refusal(answer: JsonObject, { failure, remedy, secrets = [] }: Attempt): McpwardError {
    const spellings = secrets.flatMap((secret) =>
      secret ? [encodeURIComponent(secret), secret] : [],
    );
    const [code, description] = [answer.error, answer.error_description].map((said) =>
      typeof said === 'string'
        ? excerpt(spellings.reduce((text, secret) => text.replaceAll(secret, '***'), said))
        : undefined,
    );
    return new McpwardError(`${this.name} ${failure}${code ? ` (${code})` : ''}.`, {
      remedy,
      evidence: description,
    });
  }
}

type EndpointKind = 'authorization' | 'token' | 'registration' | 'revocation';

function metadataAt(issuer: URL): Promise<JsonObject | undefined> {
  return firstDocument(
    buildDiscoveryUrls(issuer).map(({ url }) => url),
    ['issuer'],
  );
}
