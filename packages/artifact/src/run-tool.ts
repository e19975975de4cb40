import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { McpwardError, messageOf } from '@mcpward/model';
import type { CommandLine } from './command';
import type { Environment } from './environment';

export interface ToolRun {
  env: Environment;
  signal?: AbortSignal;
  input?: string;
  /** What to say if the tool fails. The end of its own words is added. */
  failure: { message: string; remedy: string };
}

/** Runs a package manager or a container engine to its end. */
export async function runTool(
  { command, args = [], cwd }: CommandLine,
  { env, signal, input, failure }: ToolRun,
): Promise<{ stdout: string; stderr: string }> {
  signal?.throwIfAborted();
  const windows = process.platform === 'win32';
  // On Windows `npm` is a batch file, which needs a shell and its quoting.
  const start = windows ? (await import('cross-spawn')).default.spawn : spawn;
  const child = start(command, args, { cwd, env, signal, windowsHide: true });
  child.stdin.on('error', () => undefined).end(input);
  const fail = (evidence: string): never => {
    signal?.throwIfAborted();
    throw new McpwardError(failure.message, { remedy: failure.remedy, evidence });
  };
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]).catch((error: unknown) => {
    // What an install script started may hold the pipes open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    return fail(messageOf(error));
  });
  return child.exitCode === 0 ? { stdout, stderr } : fail(lastWords(stderr || stdout));
}

function lastWords(output: string): string {
  const lines = output
    .split(/\r?\n/)
    .filter((line) => line.trim() && !/log of this run/.test(line));
  return lines.slice(-12).join('\n').slice(-2000);
}
