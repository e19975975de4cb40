import { watchOutput } from './terminal/lost-output';
import { version } from './version';

const lostOutput = watchOutput();

/** Runs a command line, and gives its exit code. */
async function main(words: readonly string[]): Promise<number> {
  // Answered before anything else is loaded.
  if (words.length === 1 && (words[0] === '--version' || words[0] === '-V')) {
    process.stdout.write(`${version}\n`);
    return 0;
  }
  const { runProgram } = await import('./program');
  return runProgram(words).catch(fail);
}

async function fail(error: unknown): Promise<number> {
  (await import('./report/failure')).tellFailure(error);
  return 2;
}

/** Exits once all output is written, even if a plugin has left a timer or a socket open. */
async function exit(code: number): Promise<never> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
  }
  const loss = lostOutput();
  if (loss) process.stderr.write(`mcpward: The output was cut short: ${loss.message}.\n`);
  process.exit(loss ? 2 : code);
}

// Node's own exit code for this is 1, which here would mean that a check failed.
process.on('uncaughtException', (error) => void fail(error).then(exit));

await exit(await main(process.argv.slice(2)));
