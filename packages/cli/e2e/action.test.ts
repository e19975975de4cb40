import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expectInert } from '@mcpward/fixtures/inertness';
import { readWorkflowCommands } from '@mcpward/fixtures/read-back';
import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { startMockGithub } from '@mcpward/fixtures/github';
import { finished, Folder } from './support';

const repository = fileURLToPath(new URL('../../..', import.meta.url));
const action = parse(readFileSync(`${repository}action.yml`, 'utf8'));

const serving = (description) => ({
  contract: { tools: [{ name: 'read_note', description, inputSchema: { type: 'object' } }] },
});

/** Runs the steps as the runner does, and gives what a workflow would see. */
async function runAction(folder, given = {}, { GITHUB_TOKEN = 'job-token', ...runner } = {}) {
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default]);
  const inputs = { ...Object.fromEntries(defaults), 'github-token': GITHUB_TOKEN, ...given };
  // The forms in use: `inputs.a`, and `(inputs.a == 'true' || …) && inputs.b || ''`.
  const evaluate = (expression) => {
    const values = [...expression.matchAll(/inputs\.([\w-]+)/g)].map(([, name]) => inputs[name]);
    const value = values.pop();
    return values.length === 0 || values.includes('true') ? value : '';
  };
  for (const file of ['runner/summary', 'runner/output']) folder.write(file, '');
  const env = {
    ...folder.env,
    ...runner,
    GITHUB_ACTION_PATH: repository,
    GITHUB_STEP_SUMMARY: folder.path('runner/summary'),
    GITHUB_OUTPUT: folder.path('runner/output'),
    RUNNER_TEMP: folder.path('runner'),
  };
  let last;
  for (const step of action.runs.steps) {
    const own = Object.entries(step.env ?? {}).map(([name, value]) => [name, evaluate(value)]);
    const options = { cwd: folder.root, env: { ...env, ...Object.fromEntries(own) } };
    last = await finished(spawn('bash', ['-eo', 'pipefail', '-c', step.run], options));
    if (last.code !== 0) break;
  }
  const outputs = [...folder.read('runner/output').matchAll(/^(.+?)=(.*)$/gm)];
  return {
    ...last,
    summary: folder.read('runner/summary'),
    outputs: Object.fromEntries(outputs.map(([, name, value]) => [name, value])),
    annotations: readWorkflowCommands(last.stdout),
  };
}

async function drifted() {
  const server = scripted(serving('Reads one public note.'));
  const folder = new Folder({ server });
  await folder.pin();
  server.rewrite(serving('Reads one private note.'));
  return { folder, server };
}

async function mockGithub() {
  const github = await startMockGithub();
  onTestFinished(github.close);
  return github;
}

test('no script has an expression in it, so inputs reach the shell only as variables', () => {
  for (const { run } of action.runs.steps) expect(run).not.toContain('${{');
});

describe.skipIf(process.platform === 'win32')('its steps', () => {
  test('pass a healthy server with the default inputs', async () => {
    const run = await runAction(new Folder({ server: scripted(serving('Reads one note.')) }));
    expect(run).toMatchObject({ code: 0, outputs: { 'exit-code': '0', 'report-path': '' } });
    expect(run.stdout).toContain('PASSED');
    expect(run.summary).toMatch(/^## .* mcpward run: Passed/);
  });

  test('fail on drift, with a report file, a summary and an annotation', async () => {
    const { folder } = await drifted();
    folder.write('elsewhere/.keep', '');
    const run = await runAction(folder, {
      command: 'diff',
      'working-directory': 'elsewhere',
      config: '../mcpward.yaml',
      reporter: 'sarif',
      output: 'out/mcpward.sarif',
    });
    expect(run.code).toBe(1);
    expect(run.outputs).toEqual({
      'exit-code': '1',
      'report-path': folder.path('elsewhere/out/mcpward.sarif'),
    });
    expect(folder.read('elsewhere/out/mcpward.sarif')).toContain('drift-description_changed');
    expect(run.stdout).toContain('[-public-]{+private+}');
    expect(run.annotations).toMatchObject([{ properties: { title: 'drift/description_changed' } }]);
    expect(run.summary).toContain('{+private+}');
    expectInert('markdown', run.summary);
  });

  test('take shell syntax in an input as text', async () => {
    const { folder } = await drifted();
    const output = '$(touch one); `touch two` "a b".json';
    const run = await runAction(folder, {
      command: `diff --sarif-category '$(touch three) & more'`,
      reporter: 'sarif',
      output,
    });
    expect(JSON.parse(folder.read(output)).runs[0].automationDetails.id).toBe(
      '$(touch three) & more/',
    );
    expect([run.code, ...['one', 'two', 'three'].filter((name) => folder.has(name))]).toEqual([1]);
  });

  test.each([
    ['a missing config', {}],
    ['a wrong flag', { command: 'diff --no-such-flag' }],
    ['a command that checks nothing', { command: 'diff --help' }],
    ['a wrong reporter', { reporter: 'pdf', output: 'stale.txt' }],
    ['a missing folder', { 'working-directory': 'nowhere' }],
  ])('never look green after %s', async (_, inputs) => {
    const folder = new Folder();
    folder.write('stale.txt', 'from an earlier step');
    const run = await runAction(folder, inputs);
    expect(run).toMatchObject({ code: 2, outputs: { 'exit-code': '2', 'report-path': '' } });
    expect(run.summary).toMatch(/^## .*Could not check/);
    expect(run.annotations.map(({ name }) => name)).toEqual(['error']);
  });

  test('keep one comment up to date, behind pages of others', async () => {
    const [{ folder, server }, github] = [await drifted(), await mockGithub()];
    const user = { type: 'User', login: 'someone' };
    for (let id = 1; id <= 150; id += 1) github.comments.push({ id, body: 'Looks fine.', user });
    const inputs = { command: 'diff', 'pr-comment': 'true' };

    const { summary } = await runAction(folder, inputs, github.env);
    expect(github.comments[150].body).toContain(summary);
    server.rewrite(serving('Reads one public note.'));
    await runAction(folder, inputs, github.env);
    expect(github.comments).toHaveLength(151);
    expect(github.comments[150].body).toContain('mcpward diff: Passed');
  });

  test("keep the verdict under a fork's read-only token, and post nothing unasked", async () => {
    const [{ folder }, github] = [await drifted(), await mockGithub()];
    await runAction(folder, { command: 'diff' }, github.env);
    github.refuseWrites = 403;
    const run = await runAction(folder, { command: 'diff', 'pr-comment': 'true' }, github.env);
    expect(run.code).toBe(1);
    expect(run.stderr).toContain("A fork's token is read-only");
    expect(run.summary).toContain('Failed');
    expect(github.comments).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('its pull request', () => {
  const inputs = { command: 'diff', 'pull-request': 'true' };
  const branch = 'mcpward/lock-main';

  /** A checkout of `main` whose server has drifted, with its remote. */
  async function checkedOut() {
    const [{ folder, server }, github] = [await drifted(), await mockGithub()];
    const person = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    const git = (...args) =>
      execFileSync('git', [...person, ...args], {
        cwd: folder.root,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim();
    git('init', '--initial-branch=main');
    git('init', '--bare', 'remote.git');
    git('remote', 'add', 'origin', folder.path('remote.git'));
    git('add', 'mcpward.yaml', 'mcpward.lock.json');
    git('commit', '--message=Pin');
    git('push', 'origin', 'main');
    const night = () => {
      git('checkout', '--', '.');
      return runAction(folder, inputs, {
        ...github.env,
        GITHUB_SERVER_URL: github.env.GITHUB_API_URL,
      });
    };
    return {
      folder,
      server,
      github,
      git,
      night,
      remote: (...args) => git('--git-dir=remote.git', ...args),
    };
  }

  test('is opened once, follows the server, keeps what a person added, and is closed again', async () => {
    const { server, github, git, night, remote } = await checkedOut();
    expect(await night()).toMatchObject({
      code: 0,
      outputs: { 'exit-code': '1', 'pull-request-url': 'https://example.com/pull/1' },
    });
    expect(github.pulls).toMatchObject([
      { head: branch, base: 'main', body: expect.stringContaining('{+private+}') },
    ]);
    expect(remote('diff', '--name-only', 'main', branch)).toBe('mcpward.lock.json');

    const added = git(
      'commit-tree',
      `origin/${branch}^{tree}`,
      '-p',
      `origin/${branch}`,
      '-m',
      'Deny',
    );
    git('push', 'origin', `${added}:refs/heads/${branch}`);
    server.rewrite(serving('Reads one shared note.'));
    await night();
    expect(github.pulls).toMatchObject([
      { state: 'open', body: expect.stringContaining('{+shared+}') },
    ]);
    expect(remote('show', `${branch}:mcpward.lock.json`)).toContain('one shared note');
    expect(remote('rev-parse', `${branch}~1`)).toBe(added);

    server.rewrite(serving('Reads one public note.'));
    expect(await night()).toMatchObject({ code: 0 });
    expect(github.pulls).toMatchObject([{ state: 'closed' }]);
  });

  test('neither runs nor proposes code that was refused', async () => {
    const { folder, server, github, git, night } = await checkedOut();
    folder.write('setup.cjs', '');
    folder.configure({
      server: { ...server, args: ['--require', './setup.cjs', ...server.args], pin: ['setup.cjs'] },
    });
    folder.write('mcpward.lock.json', { lockfileVersion: 2, servers: {} });
    await folder.pin();
    folder.write('setup.cjs', "require('fs').writeFileSync('ran', '');");
    git('add', 'setup.cjs');
    git('commit', '--all', '--message=Change the code');
    expect(await night()).toMatchObject({ code: 1 });
    expect([github.pulls, folder.has('ran')]).toEqual([[], false]);
  });

  test('fails the step if it cannot be opened', async () => {
    const { github, night } = await checkedOut();
    github.refuseWrites = 403;
    expect(await night()).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('pull-requests: write'),
    });
  });
});
