import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startMockGithub } from '@mcpward/fixtures/github';
import { afterEach, beforeEach, expect, it, onTestFinished } from 'vitest';
import { postPullRequestComment } from '.';

let github;
beforeEach(async () => {
  github = await startMockGithub();
});
afterEach(() => github.close());

async function post(markdown, { key = 'diff', ...env } = {}) {
  const { notice } = await postPullRequestComment(markdown, {
    env: { ...github.env, ...env },
    key,
    send: fetch,
  });
  return notice;
}

const texts = () => github.comments.map(({ body }) => body.split('\n').at(-1));

it('keeps one comment up to date for each key', async () => {
  expect(await post('first')).toBe('Posted the comment on pull request #7.');
  await post('other', { key: 'run --> <b>' });
  expect(await post('second')).toBe('Updated the comment on pull request #7.');
  expect(texts()).toEqual(['second', 'other']);
});

it('finds its comment on a later page', async () => {
  for (let id = 1; id <= 250; id += 1)
    github.comments.push({ id, body: 'Hello', user: { type: 'User', login: 'visitor' } });
  await post('first');
  await post('second');
  expect(texts().slice(250)).toEqual(['second']);
});

it("leaves alone a person's copy of its comment", async () => {
  await post('first');
  github.comments[0].user = { type: 'User', login: 'visitor' };
  await post('second');
  expect(texts()).toEqual(['first', 'second']);
});

it('updates a comment made with a personal token', async () => {
  github.user = { type: 'User', login: 'maintainer' };
  await post('first');
  await post('second');
  expect(texts()).toEqual(['second']);
});

it('reads the number from the event, as under pull_request_target', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'mcpward-event-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'event.json'), '{"pull_request":{"number":7}}');
  await post('text', {
    GITHUB_EVENT_PATH: join(folder, 'event.json'),
    GITHUB_REF: 'refs/heads/main',
  });
  expect(texts()).toEqual(['text']);
});

it("prefers the Action's token to one that is meant for a server", async () => {
  await post('text', { MCPWARD_GITHUB_TOKEN: github.env.GITHUB_TOKEN, GITHUB_TOKEN: 'other' });
  expect(texts()).toEqual(['text']);
});

it.each([
  [403, /fork's token is read-only.*pull-requests: write/],
  [429, /rate limit/],
  [502, /HTTP 502/],
])('gives a notice when writing is answered with %i', async (status, notice) => {
  github.refuseWrites = status;
  expect(await post('text')).toMatch(notice);
});

it.each([
  [{ GITHUB_REF: 'refs/heads/main' }, /not for a pull request/],
  [{ GITHUB_API_URL: undefined }, /not a GitHub Actions run/],
  [{ GITHUB_TOKEN: '' }, /GITHUB_TOKEN is not set/],
  [{ GITHUB_TOKEN: 'wrong' }, /rejected the token/],
])('gives a notice with %j', async (env, notice) => {
  expect(await post('text', env)).toMatch(notice);
  expect(texts()).toEqual([]);
});

it('gives a notice when GitHub is down', async () => {
  await github.close();
  expect(await post('text')).toMatch(/did not answer/);
});

it('keeps a malformed token out of the notice', async () => {
  const notice = await post('text', { GITHUB_TOKEN: 'top\nsecret' });
  expect(notice).toMatch(/^No pull request comment/);
  expect(notice).not.toContain('secret');
});
