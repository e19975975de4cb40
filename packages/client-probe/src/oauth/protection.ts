import { asArray, challengeParameter, isResourceOf, McpwardError } from '@mcpward/model';
import { excerpt } from '../channel/decode';
import { mergeHeaders, postHeaders } from '../http/headers';
import type { HttpTarget } from '../target';
import { ignore } from '../wait';
import { isSameIssuer, safeAddress } from './addresses';
import { exchange, firstDocument } from './requests';

const wellKnown = '/.well-known/oauth-protected-resource';

/** What a server tells a client that has no token (RFC 9728). */
export interface Protection {
  /** Empty if it names none. */
  issuers: string[];
  /** What to ask a token for: the server as its metadata spells it, or else its URL. */
  resource: string;
  /** Whether the metadata speaks of another server, for which no token is ever asked. */
  isForeign: boolean;
  /** That of its challenge, or else all that it supports. */
  scope: string;
}

export async function protectionOf(target: HttpTarget): Promise<Protection> {
  const server = new URL(target.url);
  const path = server.pathname.replace(/\/$/, '');
  const challenge = await challengeOf(target);
  const usual = [...new Set([wellKnown + path, wellKnown])].map(
    (one) => new URL(one, server.origin),
  );
  const { resource, ...metadata } =
    (await firstDocument(
      [...namedIn(challenge, server), ...usual],
      ['resource', 'authorization_servers'],
    ).catch(ignore)) ?? {};
  const isOwn = isResourceOf(resource, server);
  return {
    issuers: stringsIn(metadata.authorization_servers),
    resource: isOwn ? resource : server.origin + path,
    isForeign: resource !== undefined && !isOwn,
    scope: challengeParameter(challenge, 'scope') ?? stringsIn(metadata.scopes_supported).join(' '),
  };
}

/** Whether the server takes this issuer's tokens, as far as it says. */
export function admits({ issuers }: Protection, issuer: string): boolean {
  return issuers.length === 0 || issuers.some((named) => isSameIssuer(named, issuer));
}

export function requirePinnedIssuer(protection: Protection, pinned: string): void {
  if (admits(protection, pinned)) return;
  throw new McpwardError(`${namesIssuers(protection)}, but the config pins ${pinned}.`, {
    remedy: 'No secret was sent. Change oauth.issuer only if you trust the new issuer.',
  });
}

export function namesIssuers({ issuers }: Protection): string {
  return `The server names the issuer ${excerpt(issuers.join(' or '))}`;
}

export function stringsIn(list: unknown): string[] {
  return asArray(list).filter((item) => typeof item === 'string');
}

async function challengeOf({ url, transport, headers }: HttpTarget): Promise<string> {
  const request =
    transport === 'sse'
      ? { method: 'GET' }
      : { method: 'POST', body: '{"jsonrpc":"2.0","id":0,"method":"ping"}' };
  const withoutToken = mergeHeaders(headers, postHeaders, { authorization: null });
  const transfer = { ...request, headers: withoutToken, keepsRedirect: true };
  return (await exchange(new URL(url), transfer, { readsBody: false })).challenge;
}

/** A server behind a gateway may name an address that only it can reach. Then the usual ones are left. */
function namedIn(challenge: string, server: URL): URL[] {
  const address = challengeParameter(challenge, 'resource_metadata') ?? '';
  if (address.startsWith(`${server.origin}/`)) return [new URL(address)];
  try {
    return [safeAddress(address, 'The address of the metadata', server)];
  } catch {
    return [];
  }
}
