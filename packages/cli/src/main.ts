import { runProgram } from './program';
import { tellFailure } from './report/failure';
import { watchOutput } from './terminal/lost-output';

const neverSettles = 'Stopped, since a promise will never settle. A plugin may have made it.';

/** Runs the command line of this process, and ends the process. */
export async function main(): Promise<never> {
  const lostOutput = watchOutput();
  const end = (code: number): Promise<never> => exit(code, lostOutput);
  // Node's own exit codes for these two would mean that a check failed, and that all passed.
  process.on('uncaughtException', (error) => void end(fail(error)));
  process.once('beforeExit', () => void end(fail(neverSettles)));
  return end(await runProgram(process.argv.slice(2)).catch(fail));
}

function fail(error: unknown): number {
  tellFailure(error);
  return 2;
}

/** Exits once all output is written, even if a plugin has left a timer or a socket open. */
async function exit(code: number, lostOutput: () => Error | undefined): Promise<never> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
  }
  const loss = lostOutput();
  if (loss) process.stderr.write(`mcpward: The output was cut short: ${loss.message}.\n`);
  process.exit(loss ? 2 : code);
}
