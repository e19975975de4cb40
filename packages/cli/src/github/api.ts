import type { IncomingHttpHeaders } from 'node:http';
import { within } from '@mcpward/client-probe/internal';
import { Network, readBody } from '@mcpward/client-probe/internal/network';
import { asArray, messageOf } from '@mcpward/model';

/** As much of GitHub's REST API as a comment needs. */
export interface Api {
  send(method: string, path: string, body?: unknown): Promise<unknown>;
  /** The items of every page. */
  list(path: string): AsyncIterable<unknown>;
}

interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

const timeoutMs = 20_000;
const mostPages = 100;

export function createApi(url: string, token: string): Api {
  async function request(method: string, path: string, body?: unknown): Promise<Answer> {
    const network = new Network();
    const exchange = async (): Promise<Answer> => {
      const response = await network.request(new URL(url.replace(/\/$/, '') + path), {
        method,
        headers: {
          accept: 'application/vnd.github+json',
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
          'user-agent': 'mcpward',
        },
        body: body === undefined ? undefined : JSON.stringify(body),
      });
      const { statusCode: status = 0, headers } = response;
      return { status, headers, text: (await readBody(response)).toString() };
    };
    const answer = await within(timeoutMs, exchange())
      .catch((error: unknown) => {
        throw new Error(`GitHub did not answer. ${messageOf(error)}`);
      })
      .finally(() => network.close());
    if (!answer) throw new Error(`GitHub did not answer within ${timeoutMs / 1000} seconds.`);
    if (answer.status >= 300) throw new Error(explainRefusal(answer));
    return answer;
  }

  return {
    send: async (method, path, body) =>
      JSON.parse((await request(method, path, body)).text) as unknown,

    async *list(path) {
      for (let page = 1; page <= mostPages; page += 1) {
        // The address is built here and not taken from the reply, since the token goes with it.
        const { text, headers } = await request('GET', `${path}?per_page=100&page=${page}`);
        yield* asArray(JSON.parse(text));
        if (!headers.link?.includes('rel="next"')) return;
      }
    },
  };
}

function explainRefusal({ status, headers }: Answer): string {
  if (status === 429 || 'retry-after' in headers || headers['x-ratelimit-remaining'] === '0') {
    return `GitHub's rate limit was reached (HTTP ${status}).`;
  }
  if (status === 401) return 'GitHub rejected the token (HTTP 401).';
  if (status === 403 || status === 404) {
    return `the token may not write comments (HTTP ${status}). A fork's token is read-only; otherwise give the job \`pull-requests: write\`.`;
  }
  return `GitHub answered with HTTP ${status}.`;
}
