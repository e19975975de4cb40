// The GitHub Action: runs the CLI, and hands its reports to the log, the summary and the outputs.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LockProposal } from './pull-request.js';

const { env } = process;
const cli = fileURLToPath(new URL('../../packages/cli/bin/mcpward.js', import.meta.url));
const cwd = resolve(env.INPUT_WORKING_DIRECTORY || '.');
const reporter = env.INPUT_REPORTER || 'console';
const output = env.INPUT_OUTPUT ? resolve(cwd, env.INPUT_OUTPUT) : '';
const proposes = isTrue(env.INPUT_PULL_REQUEST);
const config = env.INPUT_CONFIG ? ['--config', env.INPUT_CONFIG] : [];
const [command = 'run', ...rest] = splitWords(env.INPUT_COMMAND ?? '');

const scratch = mkdtempSync(join(env.RUNNER_TEMP, 'mcpward-'));
const files = {
  summary: join(scratch, 'summary.md'),
  annotations: join(scratch, 'annotations.txt'),
  report: join(scratch, 'report.json'),
  pinning: join(scratch, 'pinning.json'),
  lockReview: join(scratch, 'lock-review.md'),
};

const earlierOutput = modifiedAt(output);
const status = check();
const summary = read(files.summary);
// A crash or a kill is no verdict.
const exitCode = summary && (status === 0 || status === 1) ? status : 2;

process.stdout.write(read(files.annotations));
if (exitCode === 2 && !/^## .*Could not check/.test(summary))
  announceFailure('Could not check', 'mcpward did not finish. The log says why.');
appendFileSync(env.GITHUB_STEP_SUMMARY, summary);
const reportPath = modifiedAt(output) === earlierOutput ? '' : output;
appendFileSync(env.GITHUB_OUTPUT, `exit-code=${exitCode}\nreport-path=${reportPath}\n`);
process.exitCode = exitCode;

if (proposes && existsSync(files.report)) {
  try {
    await propose(JSON.parse(read(files.report)));
  } catch (error) {
    console.error(error.message);
    announceFailure('No pull request', 'The lockfile was not proposed. The log says why.');
    process.exitCode = 2;
  }
}

function check() {
  if (!existsSync(cwd)) return refuse('The working-directory does not exist.');
  if (/[\r\n]/.test(output)) return refuse('The output path holds a line break.');
  if (proposes && (command !== 'diff' || rest.some((word) => /^--base\b/.test(word))))
    return refuse('`pull-request` needs `command: diff`, on the live servers.');
  const reporters = [
    ...(output ? [`${reporter}=${output}`, 'console'] : [reporter]),
    ...(output || reporter !== 'github' ? [`github=${files.annotations}`] : []),
    `markdown=${files.summary}`,
    ...(proposes ? [`json=${files.report}`] : []),
  ];
  const comment = isTrue(env.INPUT_PR_COMMENT) ? ['--pr-comment'] : [];
  // The flags come before the rest, which may end in `-- server command`.
  return runCli(command, reporters, [...comment, ...rest]);
}

/** Pins exactly what the check showed, and offers that to a person. */
async function propose({ servers }) {
  const key = [relative('.', cwd), ...config, ...rest].join(' ').trim();
  const proposal = new LockProposal({ cwd, scratch, key });
  const changed = servers.filter(({ reviewId }) => reviewId);
  if (changed.length === 0) return exitCode === 2 ? undefined : proposal.withdraw();

  // To accept code that was refused would be to run it, which is for a person to decide.
  const started = changed.filter(
    ({ kind, after }) => kind !== 'server' || !after || 'tools' in after,
  );
  if (started.length < changed.length) console.log('Code that was not started is not proposed.');
  if (started.length === 0) return;
  const isWhole = exitCode !== 2 && started.length === changed.length;

  const ids = started.flatMap(({ reviewId }) => ['--accept', reviewId]);
  const status = runCli('baseline', [`json=${files.pinning}`], [...ids, ...rest]);
  const { results = [] } = JSON.parse(read(files.pinning) || '{}');
  const pin = results.find(
    (each) => each.id === 'drift/lock' && each.status === 'pass' && each.ownLocation,
  );
  if (!pin || (isWhole && status !== 0)) throw new Error('The changes could not be pinned.');
  const lockfile = pin.location.file;
  // The text has to show just what a merge would accept.
  if (!isWhole)
    runCli('diff', [`markdown=${files.lockReview}`], ['--base', 'HEAD', '--lockfile', lockfile]);

  const url = await proposal.offer(
    lockfile,
    isWhole ? summary : readFileSync(files.lockReview, 'utf8'),
  );
  console.log(`The changes are for review in ${url}`);
  appendFileSync(env.GITHUB_OUTPUT, `pull-request-url=${url}\n`);
  if (isWhole) process.exitCode = 0;
}

function runCli(name, reporters, args) {
  const words = [
    cli,
    name,
    ...reporters.flatMap((value) => ['--reporter', value]),
    ...config,
    ...args,
  ];
  // A token that can push is for git and the API alone.
  const own = proposes ? { ...env, MCPWARD_GITHUB_TOKEN: undefined } : env;
  return spawnSync(process.execPath, words, {
    cwd,
    env: own,
    stdio: ['ignore', 'inherit', 'inherit'],
  }).status;
}

function refuse(reason) {
  console.error(reason);
  return 2;
}

/** For a failure that the reports do not show, such as a wrong flag. */
function announceFailure(title, explanation) {
  console.log(`::error title=${title}::${explanation}`);
  appendFileSync(env.GITHUB_STEP_SUMMARY, `## 🛑 mcpward: ${title}\n\n${explanation}\n\n`);
}

function isTrue(input) {
  return input?.toLowerCase() === 'true';
}

/** Splits at white space. Quotes keep a word together, and nothing is expanded. */
function splitWords(text) {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function read(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

/** Tells a report of this run from one that an earlier step left. */
function modifiedAt(file) {
  return existsSync(file) ? statSync(file).mtimeMs : undefined;
}
