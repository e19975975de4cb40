import { randomBytes } from 'node:crypto';
import { McpwardError } from '@mcpward/model';
import { excerpt } from '../channel/decode';
import type { HttpTarget } from '../target';
import { within } from '../wait';
import { inertAddress, safeAddress } from './addresses';
import { listenForCallback } from './callback';
import { Issuer } from './issuer';
import { protectionOf, requirePinnedIssuer, type Protection } from './protection';
import { fits, withSecret, type SignIn } from './sign-in';

/** The person who signs in. */
export interface Person {
  /** Gets their browser to the address, which has been checked. A rejection ends the sign-in. */
  sendTo(address: string, about: { issuer: string; scope: string }): Promise<void>;
  /** A browser came back with the `state` of another request, and was turned away. */
  onStranger(): void;
  patienceMs: number;
}

/** The authorization code flow with PKCE. It stores nothing. */
export async function signIn(
  target: HttpTarget,
  person: Person,
): Promise<{ signedIn: SignIn; redirectUri: string }> {
  const { oauth = {} } = target;
  const server = safeAddress(target.url, "The server's URL");
  const protection = await protectionOf(target);
  const issuer = await issuerOf(protection, server, oauth.issuer);
  issuer.requireSignIn();
  const { resource } = protection;
  const scope = issuer.lastingScope(oauth.scope ?? protection.scope);
  const state = randomBytes(32).toString('base64url');

  const callback = await listenForCallback(state, () => person.onStranger(), oauth.redirectUri);
  try {
    const { redirectUri, response } = callback;
    const client = oauth.clientId
      ? { id: oauth.clientId }
      : await issuer.register(redirectUri, scope);
    const request = { client: withSecret(client, oauth), redirectUri, resource, scope, state };
    const { address, redeem } = await issuer.authorize(request);
    // What opens a browser may not return until the browser is closed.
    const sent = person.sendTo(inertAddress(address), { issuer: issuer.name, scope });
    const query = await within(
      person.patienceMs,
      Promise.race([response, sent.then(() => response)]),
    );
    if (!query) {
      throw new McpwardError(`No browser came back within ${person.patienceMs} ms.`, {
        remedy: `It must be able to reach ${new URL(redirectUri).host}: over SSH, forward that port. For more time, raise timeouts.run_ms.`,
      });
    }
    const tokens = await redeem(codeIn(query, issuer));
    return { signedIn: { ...tokens, issuer: issuer.name, resource, client }, redirectUri };
  } finally {
    callback.close();
  }
}

/** Has the issuer end a sign-in, and tells whether it has a way to. */
export async function revoke(signedIn: SignIn, { oauth }: HttpTarget): Promise<boolean> {
  const client = fits(signedIn, oauth) ? withSecret(signedIn.client, oauth) : signedIn.client;
  return (await Issuer.at(signedIn.issuer)).revoke(client, signedIn);
}

async function issuerOf(protection: Protection, server: URL, pinned?: string): Promise<Issuer> {
  if (protection.isForeign) {
    throw new McpwardError("The server's metadata names a `resource` that is not this server.", {
      remedy: "It would be handed a token that is meant for another. Use the server's public URL.",
    });
  }
  if (pinned !== undefined) {
    requirePinnedIssuer(protection, pinned);
    return Issuer.at(pinned);
  }
  const [named] = protection.issuers;
  return named === undefined ? Issuer.servedBy(server) : Issuer.at(named, server);
}

/** Nothing in a response counts, not even an error, unless it is from the issuer that was asked (RFC 9207). */
function codeIn(query: URLSearchParams, issuer: Issuer): string {
  const senders = query.getAll('iss');
  if (senders.length === 0 ? issuer.namesItself : senders.some((one) => one !== issuer.name)) {
    throw new McpwardError(`The browser came back with no sign that it was from ${issuer.name}.`, {
      remedy: 'Its `iss` is missing or names another issuer, so the code was not used.',
    });
  }
  const [code, error] = [query.get('code'), query.get('error')];
  if (code && error === null) return code;
  throw new McpwardError(`${issuer.name} did not sign you in (${excerpt(error ?? 'no code')}).`, {
    remedy: 'Try again and allow access, or ask for another scope with --scope.',
    evidence: excerpt(query.get('error_description') ?? '') || undefined,
  });
}
