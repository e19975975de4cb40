import { spawn } from 'node:child_process';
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
  // The forms in use: `inputs.a`, and `inputs.a == 'true' && inputs.b || ''`.
  const evaluate = (expression) => {
    const [, condition, name] =
      /^\$\{\{ (?:inputs\.(\S+) == 'true' && )?inputs\.(\S+)(?: \|\| '')? \}\}$/.exec(expression);
    return !condition || inputs[condition] === 'true' ? inputs[name] : '';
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
