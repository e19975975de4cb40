import { SignInError } from '../errors';
import type { HttpTarget } from '../target';
import { ignore } from '../wait';
import {
  admits,
  namesIssuers,
  protectionOf,
  requirePinnedIssuer,
  type Protection,
} from './protection';
import {
  fits,
  unpinnedSecret,
  withSecret,
  type OAuthClient,
  type OAuthSettings,
  type SignIn,
  type Tokens,
} from './sign-in';

/** So that further connections to a server need no token of their own. */
const sources = new WeakMap<object, TokenSource>();

const signInAgain = 'Sign in again with `mcpward login`.';

/** Access tokens for one server: from a stored sign-in, or else by what `oauth` holds. */
export class TokenSource {
  private readonly oauth: OAuthSettings;
  /** What no store holds. */
  private own: SignIn | undefined;
  private renewal: Promise<SignIn | undefined> | undefined;
  /** An issuer that the server has been seen to name still. */
  private confirmedIssuer: string | undefined;

  static for(target: HttpTarget): TokenSource {
    const key = target.oauth ?? target.signIns ?? target;
    const known = sources.get(key);
    const source = known?.target.url === target.url ? known : new TokenSource(target);
    sources.set(key, source);
    return source;
  }

  private constructor(private readonly target: HttpTarget) {
    this.oauth = target.oauth ?? {};
  }

  /** Tokens that are not due for renewal, and not the one that the server has just `refused`, if there are any. */
  async current(refused?: string): Promise<Tokens | undefined> {
    // Read each time, since another process may have renewed it, or signed in or out.
    const held = (await this.stored()) ?? this.own;
    if (held && isUsable(held, refused)) return this.confirmed(held);
    this.renewal ??= this.renew(held).finally(() => (this.renewal = undefined));
    try {
      return await this.renewal;
    } catch (error) {
      const isStillGood = held?.accessToken !== refused && Date.now() < (held?.expiresAt ?? 0);
      if (held && isStillGood) return this.confirmed(held);
      throw error;
    }
  }

  /** Resolves when no renewal is under way. A process that ends before then may lose its sign-in. */
  async settled(): Promise<void> {
    if (this.target.signIns) await this.renewal?.catch(ignore);
  }

  private async stored(): Promise<SignIn | undefined> {
    return this.ifConfigured(await this.target.signIns?.read());
  }

  private ifConfigured(signIn: SignIn | undefined): SignIn | undefined {
    return signIn && fits(signIn, this.oauth) ? signIn : undefined;
  }

  private async confirmed(signIn: SignIn): Promise<SignIn> {
    if (this.confirmedIssuer !== signIn.issuer) await this.confirm(signIn.issuer);
    return signIn;
  }

  /** A server that has changed its issuer may have changed hands, and gets no token of the old one. */
  private async confirm(issuer: string): Promise<Protection> {
    this.confirmedIssuer = undefined;
    const protection = await protectionOf(this.target);
    if (this.oauth.issuer) requirePinnedIssuer(protection, issuer);
    if (!admits(protection, issuer)) {
      throw new SignInError(`${namesIssuers(protection)}, but you signed in at ${issuer}.`, {
        remedy: 'No token was sent. If you trust the new issuer, sign in with `mcpward login`.',
      });
    }
    this.confirmedIssuer = issuer;
    return protection;
  }

  private async renew(held: SignIn | undefined): Promise<SignIn | undefined> {
    const { signIns } = this.target;
    const isLasting = (held?.refreshToken ?? this.oauth.refreshToken) !== undefined;
    if (!isLasting) {
      // Only the server can say that a token which nothing can replace is of no more use.
      if (!this.oauth.clientSecret || (held && held !== this.own))
        return held && this.confirmed(held);
      return (this.own = await this.byClientCredentials());
    }
    const refresh = await this.prepareRefresh(held);
    if (!signIns) return (this.own = await refresh(held));

    let renewed: SignIn | undefined;
    // Many issuers take a refresh token once, and end the sign-in if they see it again.
    await signIns.update(async (stored) => {
      const latest = this.ifConfigured(stored);
      const isChanged = latest?.accessToken !== held?.accessToken;
      renewed = isChanged ? latest : await refresh(latest);
      return isChanged ? stored : renewed;
    });
    return renewed && this.confirmed(renewed);
  }

  /** Finds out all that it can beforehand, so that the store is locked for one request alone. */
  private async prepareRefresh(held?: SignIn): Promise<(latest?: SignIn) => Promise<SignIn>> {
    const { name, client } = held ? { name: held.issuer, client: held.client } : this.configured();
    const { resource } = { ...(await this.confirm(name)), ...held };
    const issuer = await (await import('./issuer')).Issuer.at(name);
    const remedy = this.oauth.refreshToken
      ? 'oauth.refresh_token has expired or is spent. Get a new one with `mcpward login --print-token`.'
      : signInAgain;
    return async (latest) => {
      const { refreshToken = '' } = latest ?? this.oauth;
      const form = { grant_type: 'refresh_token', refresh_token: refreshToken, resource };
      const tokens = await issuer.grant(withSecret(client, this.oauth), form, remedy);
      return { ...tokens, issuer: name, resource, client };
    };
  }

  private async byClientCredentials(): Promise<SignIn> {
    const { name, client } = this.configured();
    const { resource, ...protection } = await this.confirm(name);
    const scope = this.oauth.scope ?? protection.scope;
    const issuer = await (await import('./issuer')).Issuer.at(name);
    const tokens = await issuer.grant(
      withSecret(client, this.oauth),
      { grant_type: 'client_credentials', resource, ...(scope && { scope }) },
      'Check oauth.client_id, oauth.client_secret and oauth.scope. If the client is one for people, sign in with `mcpward login`.',
    );
    return { ...tokens, refreshToken: undefined, issuer: name, resource, client };
  }

  private configured(): { name: string; client: OAuthClient } {
    const { issuer, clientId } = this.oauth;
    if (issuer && clientId) return { name: issuer, client: { id: clientId } };
    throw unpinnedSecret();
  }
}

function isUsable({ accessToken, renewAt = Infinity }: Tokens, refused?: string): boolean {
  return accessToken !== refused && Date.now() < renewAt;
}
