import { spawnSync } from 'node:child_process';
import { freshBinary } from './build';

/** Runs a fresh build of the CLI, and gives its stdout if it exits as expected. */
export function runCli(args: string[], { cwd, exits }: { cwd: string; exits: number }): string {
  const binary = freshBinary();
  const options = { cwd, encoding: 'utf8', maxBuffer: Infinity } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [binary, ...args], options);
  if (status === exits) return stdout;
  throw new Error(
    `mcpward ${args.join(' ')} exited with ${String(status)}, not ${exits}:\n${stderr}`,
  );
}
