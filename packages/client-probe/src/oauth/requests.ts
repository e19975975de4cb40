import { asObject, McpwardError, type JsonObject } from '@mcpward/model';
import { tryParseJson } from '@mcpward/model/internal';
import { readBody } from '../http/body';
import { Cookies } from '../http/cookies';
import { Network, type Transfer } from '../http/network';
import { ignore, within } from '../wait';

/** Short of the minute for which another process waits for a renewal. */
const patienceMs = 45_000;
export const tryLater = 'Try again later.';

interface Answer {
  status: number;
  challenge: string;
  /** Empty unless the body is a JSON object. */
  json: JsonObject;
}

/**
 * One exchange on a network of its own. A connection that closes must not cut a renewal short: the
 * old refresh token may be spent by then.
 */
export async function exchange(
  url: URL,
  { headers, ...transfer }: Transfer,
  { readsBody = true } = {},
): Promise<Answer> {
  const network = new Network();
  const ask = async (): Promise<Answer> => {
    const response = await network.request(url, {
      ...transfer,
      cookies: new Cookies(ignore),
      headers: { 'user-agent': 'mcpward', accept: 'application/json', ...headers },
    });
    const body = readsBody ? tryParseJson(new TextDecoder().decode(await readBody(response))) : {};
    return {
      status: response.statusCode ?? 0,
      challenge: response.headers['www-authenticate'] ?? '',
      json: withoutNulls(body),
    };
  };
  const answer = await within(patienceMs, ask()).finally(() => network.close());
  if (answer) return answer;
  throw new McpwardError(`${url.origin} did not answer within ${patienceMs} ms.`, {
    remedy: tryLater,
  });
}

/**
 * The first of these documents that has one of the `members`, since a gateway may serve a page at any
 * path. If there is none, an address that failed is an error: it may be the one.
 */
export async function firstDocument(
  addresses: readonly URL[],
  members: readonly string[],
): Promise<JsonObject | undefined> {
  const failures: unknown[] = [];
  for (const url of addresses) {
    try {
      const { status, json } = await exchange(url, {
        method: 'GET',
        headers: {},
        keepsRedirect: true,
      });
      if (status === 200 && members.some((member) => member in json)) return json;
      if (isOutage(status))
        failures.push(
          new McpwardError(`${url.origin} answered HTTP ${status}.`, { remedy: tryLater }),
        );
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return undefined;
}

export function isOutage(status: number): boolean {
  return status === 429 || status >= 500;
}

/** Some issuers write `null` for what they leave out. */
function withoutNulls(value: unknown): JsonObject {
  return Object.fromEntries(Object.entries(asObject(value)).filter(([, one]) => one !== null));
}
