import { once } from 'node:events';
import { Network, readBody } from '@mcpward/client-probe/internal';
import { postPullRequestComment, type Send } from '@mcpward/reporters/pr-comment';

/** Posts by the route that servers are reached by, so that a proxy and its certificate are honoured. */
export async function postComment(markdown: string, key: string): Promise<string> {
  const network = new Network();
  const send: Send = async (url, request) => {
    const timeout = once(request.signal, 'abort').then(() =>
      Promise.reject(new Error('Timed out.')),
    );
    const response = await Promise.race([network.request(url, request), timeout]);
    return {
      status: response.statusCode ?? 0,
      headers: new Headers(response.headers as Record<string, string>),
      text: async () => (await readBody(response)).toString(),
    };
  };
  const { notice } = await postPullRequestComment(markdown, { env: process.env, key, send });
  network.close();
  return notice;
}
