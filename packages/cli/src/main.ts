import { runProgram } from './program';
import { watchOutput } from './terminal/lost-output';

const lostOutput = watchOutput();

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

await exit(await runProgram(process.argv.slice(2)).catch(fail));
