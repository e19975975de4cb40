import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { McpwardError } from '@mcpward/model';
import { codeOf } from '@mcpward/model/internal';
import type { StdioTarget } from '../target';
import { childEnvironment } from './environment';

export interface Started {
  child: ChildProcessWithoutNullStreams;
  pid: number;
}

export async function startProcess(target: StdioTarget): Promise<Started> {
  const windows = process.platform === 'win32';
  // On Windows `npx` and its like are batch files, which need a shell and its quoting.
  const start = windows ? (await import('cross-spawn')).default.spawn : spawn;
  try {
    const child = start(target.command, target.args ?? [], {
      cwd: target.cwd,
      env: childEnvironment(target),
      detached: !windows,
      windowsHide: true,
    });
    if (child.pid !== undefined) return { child, pid: child.pid };
    const failure: unknown[] = await once(child, 'error');
    throw failure[0];
  } catch (error) {
    throw startError(target, error);
  }
}

/** Node's own message is left out, since it can quote arguments and variables. */
export function startError({ command, cwd }: StdioTarget, error: unknown): McpwardError {
  const [program, ...rest] = command.split(' ');
  const failed = (why: string, remedy: string, name = program): McpwardError =>
    new McpwardError(`Could not start ${name ?? command}: ${why}.`, { remedy });
  const code = codeOf(error);

  if (cwd !== undefined && (!existsSync(cwd) || code === 'ENOTDIR')) {
    return failed(`there is no folder ${cwd} to run it in`, 'Correct `cwd`.');
  }
  if (code === 'ENOENT' && rest.length > 0) {
    return failed(
      'the command holds a space, and no program has that whole name',
      'Put only the program in `command`, and its arguments in `args`.',
    );
  }
  if (code === 'ENOENT') {
    return failed('command not found', 'Install it, put it on the PATH, or give its full path.');
  }
  if (code === 'EACCES') {
    return failed(
      'permission denied',
      'Make the file executable, or name its interpreter as the command.',
      command,
    );
  }
  return failed(String(code), 'Check `command`, `args` and `env`.');
}
