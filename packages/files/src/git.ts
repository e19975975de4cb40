import { execFile } from 'node:child_process';
import { basename, dirname } from 'node:path';
import { promisify } from 'node:util';
import { limits } from '@mcpward/model/internal';

export async function runGit(cwd: string, args: string[], input = ''): Promise<Buffer> {
  const running = promisify(execFile)('git', args, {
    cwd,
    encoding: 'buffer',
    maxBuffer: limits.bytes,
  });
  running.child.stdin?.on('error', () => undefined).end(input);
  return (await running).stdout;
}

/** Whether the file is in the index or in the history of this branch. False where git cannot tell. */
export async function wasTracked(file: string): Promise<boolean> {
  const finds = (...args: string[]): Promise<boolean> =>
    runGit(dirname(file), [...args, '--', `:(literal)${basename(file)}`]).then(
      ({ length }) => length > 0,
      () => false,
    );
  return (await finds('ls-files')) || finds('rev-list', '--max-count=1', 'HEAD');
}
