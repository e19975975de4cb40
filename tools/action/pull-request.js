// The Action's `pull-request` mode: keeps one pull request whose merge accepts what has changed.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';

const { env } = process;
const title = 'Update the mcpward lockfile';
const bot = {
  name: 'github-actions[bot]',
  email: '41898282+github-actions[bot]@users.noreply.github.com',
};

export class LockProposal {
  #cwd;
  #scratch;
  #base;
  #branch;

  /** `key` tells apart the pull requests of different configs or shards. */
  constructor({ cwd, scratch, key }) {
    this.#cwd = cwd;
    this.#scratch = scratch;
    this.#base = this.#git(['branch', '--show-current']);
    if (!this.#base) throw new Error('Check out a branch, for the pull request to go into.');
    const suffix = key && `-${createHash('sha256').update(key).digest('hex').slice(0, 8)}`;
    this.#branch = `mcpward/lock-${this.#base.replaceAll('/', '-')}${suffix}`;
  }

  /** Proposes the lockfile as it is in the working tree, and gives the pull request's address. */
  async offer(lockfile, review) {
    const open = await this.#findOpen();
    const body = `Merging this accepts the changes below.\n\n${review}`;
    this.#push(lockfile, open !== undefined);
    const pull = open
      ? await api('PATCH', `/pulls/${open.number}`, { body })
      : await api('POST', '/pulls', { title, body, head: this.#branch, base: this.#base });
    return pull.html_url;
  }

  /** An open one would accept what is no longer so. */
  async withdraw() {
    const open = await this.#findOpen();
    if (open) await api('PATCH', `/pulls/${open.number}`, { state: 'closed' });
  }

  async #findOpen() {
    const [owner] = env.GITHUB_REPOSITORY.split('/');
    const query = new URLSearchParams({
      state: 'open',
      head: `${owner}:${this.#branch}`,
      base: this.#base,
    });
    const [open] = await api('GET', `/pulls?${query}`);
    return open;
  }

  /** Commits that one file, and moves neither HEAD nor the index. */
  #push(lockfile, isOpen) {
    const ref = `refs/heads/${this.#branch}`;
    const [tip] = this.#git(['ls-remote', 'origin', ref]).split('\t');
    const isKept = isOpen && tip !== '';
    if (isKept) this.#git(['fetch', '--quiet', '--no-tags', 'origin', ref]);
    // Once a person has added to the branch, as with a `deny`, it only grows.
    const isShared =
      isKept && this.#git(['log', '-1', '--format=%ce %s', tip]) !== `${bot.email} ${title}`;
    const parent = isShared ? tip : 'HEAD';

    this.#git(['read-tree', parent]);
    this.#git(['add', '--', lockfile]);
    const tree = this.#git(['write-tree']);
    // A needless push would dismiss the approvals.
    if (isKept && this.#git(['diff', '--name-only', tip, tree, '--', lockfile]) === '') return;
    const commit = this.#git([
      'commit-tree',
      tree,
      '-p',
      parent,
      '-m',
      isShared ? `${title} again` : title,
    ]);
    this.#git([
      'push',
      '--quiet',
      '--no-verify',
      `--force-with-lease=${ref}:${tip}`,
      'origin',
      `${commit}:${ref}`,
    ]);
  }

  #git(args) {
    const login = Buffer.from(`x-access-token:${env.MCPWARD_GITHUB_TOKEN}`).toString('base64');
    const header = `http.${env.GITHUB_SERVER_URL}/.extraheader`;
    const own = {
      GIT_INDEX_FILE: join(this.#scratch, 'index'),
      GIT_AUTHOR_NAME: bot.name,
      GIT_AUTHOR_EMAIL: bot.email,
      GIT_COMMITTER_NAME: bot.name,
      GIT_COMMITTER_EMAIL: bot.email,
      // The empty value drops a header that the checkout may have left.
      GIT_CONFIG_COUNT: '2',
      GIT_CONFIG_KEY_0: header,
      GIT_CONFIG_VALUE_0: '',
      GIT_CONFIG_KEY_1: header,
      GIT_CONFIG_VALUE_1: `Authorization: Basic ${login}`,
    };
    const options = { cwd: this.#cwd, env: { ...env, ...own }, encoding: 'utf8', stdio: 'pipe' };
    return execFileSync('git', args, options).trim();
  }
}

async function api(method, path, body) {
  const response = await fetch(`${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}${path}`, {
    method,
    headers: {
      accept: 'application/vnd.github+json',
      authorization: `Bearer ${env.MCPWARD_GITHUB_TOKEN}`,
      'content-type': 'application/json',
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(20_000),
  });
  if (response.ok) return response.json();
  const remedy =
    response.status === 403 || response.status === 404
      ? " Give the job `contents: write` and `pull-requests: write`, and let Actions create pull requests in the repository's settings."
      : '';
  throw new Error(`GitHub answered ${method} ${path} with HTTP ${response.status}.${remedy}`);
}
