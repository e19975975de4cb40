import { McpwardError } from '@mcpward/model';
import { isSameIssuer } from './addresses';

/** A secret needs `issuer` and `clientId`, and is sent only to the token endpoint that `issuer` publishes. */
export interface OAuthSettings {
  issuer?: string;
  clientId?: string;
  /** With no sign-in and no refresh token, it is used for the client credentials grant. */
  clientSecret?: string;
  refreshToken?: string;
  scope?: string;
  /** Where the browser of a sign-in comes back to, if the client is registered for one address. */
  redirectUri?: string;
}

/** A client as its authorization server knows it. */
export interface OAuthClient {
  id: string;
  secret?: string;
  /** How it proves itself at the token endpoint, if its registration says. */
  method?: string;
}

export interface Tokens {
  accessToken: string;
  refreshToken?: string;
  /** In ms since 1970. Both are absent if the issuer did not say how long the access token lasts. */
  renewAt?: number;
  expiresAt?: number;
}

/** What is kept of a sign-in to one server. */
export interface SignIn extends Tokens {
  issuer: string;
  resource: string;
  /** With its secret only if it was registered for this sign-in. */
  client: OAuthClient;
}

/** The one place for the sign-in to one server, which other processes use too. */
export interface SignInStore {
  read(): Promise<SignIn | undefined>;
  /** No other update runs from when `change` starts until what it gives is stored. */
  update(change: (stored?: SignIn) => Promise<SignIn | undefined>): Promise<void>;
}

/** A secret of the config is never stored, and belongs only to the client and issuer named beside it. */
export function withSecret(client: OAuthClient, oauth: OAuthSettings = {}): OAuthClient {
  const { issuer, clientId, clientSecret } = oauth;
  if (!clientSecret) return client;
  if (!issuer || !clientId) throw unpinnedSecret();
  return { ...client, secret: clientSecret };
}

export function unpinnedSecret(): McpwardError {
  return new McpwardError('A secret in `oauth` needs oauth.issuer and oauth.client_id beside it.', {
    remedy: 'Set both, so that the server does not choose where the secret goes.',
  });
}

/** A sign-in at another issuer than the config's, or as another client, is of no use to it. */
export function fits(signIn: SignIn, oauth: OAuthSettings = {}): boolean {
  const { issuer = signIn.issuer, clientId = signIn.client.id } = oauth;
  return isSameIssuer(issuer, signIn.issuer) && clientId === signIn.client.id;
}
