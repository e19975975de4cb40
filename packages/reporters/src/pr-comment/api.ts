import { asArray, messageOf } from '@mcpward/model';

/** Sends one request, as `fetch` does. */
export type Send = (
  url: URL,
  request: { method: string; headers: Record<string, string>; body?: string; signal: AbortSignal },
) => Promise<Pick<Response, 'status' | 'headers' | 'text'>>;

/** As much of GitHub's REST API as a comment needs. */
export interface Api {
  send(method: string, path: string, body?: unknown): Promise<unknown>;
  /** The items of every page. */
  list(path: string): AsyncIterable<unknown>;
}

interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

const timeoutMs = 20_000;
const mostPages = 100;

export function createApi(url: string, token: string, send: Send): Api {
  async function request(method: string, path: string, body?: unknown): Promise<Answer> {
    const signal = AbortSignal.timeout(timeoutMs);
    const exchange = async (): Promise<Answer> => {
      const response = await send(new URL(url.replace(/\/$/, '') + path), {
        signal,
        method,
        headers: {
          accept: 'application/vnd.github+json',
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
          'user-agent': 'mcpward',
        },
        body: body === undefined ? undefined : JSON.stringify(body),
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    };
    const answer = await exchange().catch((error: unknown) => {
      const why = signal.aborted ? ` within ${timeoutMs / 1000} seconds.` : `. ${messageOf(error)}`;
      throw new Error(`GitHub did not answer${why}`);
    });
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
        if (!headers.get('link')?.includes('rel="next"')) return;
      }
    },
  };
}

function explainRefusal({ status, headers }: Answer): string {
  if (
    status === 429 ||
    headers.has('retry-after') ||
    headers.get('x-ratelimit-remaining') === '0'
  ) {
    return `GitHub's rate limit was reached (HTTP ${status}).`;
  }
  if (status === 401) return 'GitHub rejected the token (HTTP 401).';
  if (status === 403 || status === 404) {
    return `the token may not write comments (HTTP ${status}). A fork's token is read-only; otherwise give the job \`pull-requests: write\`.`;
  }
  return `GitHub answered with HTTP ${status}.`;
}
