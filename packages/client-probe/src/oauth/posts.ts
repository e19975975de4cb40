import { McpwardError, type JsonObject } from '@mcpward/model';
import { selectClientAuthMethod } from '@modelcontextprotocol/sdk/client/auth.js';
import { excerpt } from '../channel/decode';
import { SignInError } from '../errors';
import { exchange, isOutage, tryLater } from './requests';
import type { OAuthClient } from './sign-in';

interface Post {
  headers: Record<string, string>;
  body: string;
}

/** What the user is told if the issuer refuses. */
export interface Attempt {
  failure: string;
  remedy: string;
  /** What the issuer must not be heard to repeat. */
  secrets?: string[];
}

/** A form with the client's proof, by one of the issuer's `methods`, and the secrets that it holds. */
export function authenticated(
  form: Record<string, string>,
  { id, secret, method }: OAuthClient,
  methods: string[],
): Post & { secrets: string[] } {
  const client = { client_id: id, client_secret: secret, token_endpoint_auth_method: method };
  const chosen = selectClientAuthMethod(client, methods);
  const headers: Post['headers'] = { 'content-type': 'application/x-www-form-urlencoded' };
  const body = new URLSearchParams(form);
  // RFC 6749, section 2.3.1: each part is form-encoded first, which the SDK leaves out.
  const basic = secret && btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`);
  if (basic && chosen === 'client_secret_basic') headers.authorization = `Basic ${basic}`;
  else body.set('client_id', id);
  if (secret && chosen === 'client_secret_post') body.set('client_secret', secret);

  const sent = [basic, secret, form.refresh_token, form.token, form.code, form.code_verifier];
  const secrets = sent.flatMap((one) => (one ? spellingsOf(one) : []));
  return { headers, body: body.toString(), secrets };
}

export async function post(url: URL, request: Post, attempt: Attempt): Promise<JsonObject> {
  const { status, json } = await exchange(url, { method: 'POST', ...request });
  // Some issuers refuse with 200.
  if (status < 300 && json.error === undefined) return json;
  if (isOutage(status))
    throw new McpwardError(`${attempt.failure} (HTTP ${status}).`, { remedy: tryLater });
  throw refusal({ error: `HTTP ${status}`, ...json }, attempt);
}

/** Only the members of an OAuth error are shown, since any other may hold a token. */
export function refusal(
  answer: JsonObject,
  { failure, remedy, secrets = [] }: Attempt,
): McpwardError {
  const [code, evidence] = [answer.error, answer.error_description].map((said) =>
    typeof said === 'string'
      ? excerpt(secrets.reduce((text, secret) => text.replaceAll(secret, '***'), said))
      : undefined,
  );
  return new SignInError(`${failure}${code ? ` (${code})` : ''}.`, { remedy, evidence });
}

function spellingsOf(secret: string): string[] {
  const inForm = new URLSearchParams({ '': secret }).toString().slice('='.length);
  return [inForm, encodeURIComponent(secret), secret];
}
