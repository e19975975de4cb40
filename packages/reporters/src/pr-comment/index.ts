import { createHash } from 'node:crypto';
import { parseJson, readText } from '@mcpward/files';
import { asObject, messageOf } from '@mcpward/model';
import { createApi, type Api, type Send } from './api';

export type { Send };

export interface CommentOptions {
  /** The variables of the GitHub Actions run. */
  env: Record<string, string | undefined>;
  send: Send;
  /** Tells apart the comments of different commands or configs on one pull request. */
  key: string;
}

/**
 * Creates this key's comment on the pull request of a GitHub Actions run, or updates it. It never
 * rejects: the checks decide the exit code, and the notice says what became of the comment.
 */
export async function postPullRequestComment(
  markdown: string,
  { env, key, send }: CommentOptions,
): Promise<{ notice: string }> {
  const skipped = (reason: string): { notice: string } => ({
    notice: `No pull request comment: ${reason}`,
  });
  const { GITHUB_API_URL: url, GITHUB_REPOSITORY: repository } = env;
  const token = env.MCPWARD_GITHUB_TOKEN || env.GITHUB_TOKEN;
  try {
    const number = await pullRequestNumber(env);
    if (!url || !repository) return skipped('this is not a GitHub Actions run.');
    if (number === undefined) return skipped('this run is not for a pull request.');
    if (!token) return skipped('GITHUB_TOKEN is not set.');

    const api = createApi(url, token, send);
    const marker = `<!-- mcpward:${createHash('sha256').update(key).digest('hex').slice(0, 16)} -->`;
    const comment = { body: `${marker}\n${markdown}` };
    const issues = `/repos/${repository}/issues`;
    const id = await findOwnComment(api, `${issues}/${number}/comments`, marker);
    if (id === undefined) await api.send('POST', `${issues}/${number}/comments`, comment);
    else await api.send('PATCH', `${issues}/comments/${id}`, comment);
    return {
      notice: `${id === undefined ? 'Posted' : 'Updated'} the comment on pull request #${number}.`,
    };
  } catch (error) {
    return skipped(messageOf(error).replaceAll(token || '***', '***'));
  }
}

async function pullRequestNumber({
  GITHUB_EVENT_PATH: path,
  GITHUB_REF: ref,
}: CommentOptions['env']): Promise<number | undefined> {
  const event = asObject(path && (await parseJson(await readText(path), path)));
  const { number } = asObject(event.pull_request);
  if (typeof number === 'number') return number;
  const digits = /^refs\/pull\/(\d+)\//.exec(ref ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Anyone can paste the marker, and could then edit the report, so the author counts too. */
async function findOwnComment(api: Api, path: string, marker: string): Promise<number | undefined> {
  for await (const comment of api.list(path)) {
    const { id, body, user } = asObject(comment);
    if (typeof id !== 'number' || typeof body !== 'string' || !body.startsWith(marker)) continue;
    const { type, login } = asObject(user);
    if (type === 'Bot' || (login !== undefined && login === (await ownLogin(api)))) return id;
  }
  return undefined;
}

/** Only a personal token has a login. GitHub refuses the question from a workflow's token. */
async function ownLogin(api: Api): Promise<unknown> {
  return asObject(await api.send('GET', '/user').catch(() => undefined)).login;
}
