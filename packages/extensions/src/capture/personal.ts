import { runGit } from '@mcpward/files';

/** Files that each person has their own of. */
export const personalName = /(?:\.local\.\w+|\.override\.md|(?:^|\/)\.env[^/]*)$/i;

/** Whether git ignores a path below this folder, and does not track it. Never, where git cannot tell. */
export async function ignoredIn(folder: string): Promise<(path: string) => boolean> {
  const listing = ['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z'];
  // A repository's own settings could name a program to run as the monitor.
  const output = await runGit(folder, ['-c', 'core.fsmonitor=false', ...listing]).catch(() => '');
  const ignored = new Set(String(output).split('\0'));
  return (path) =>
    ignored.has(path) ||
    [...`${path}/`.matchAll(/\//g)].some(({ index }) => ignored.has(`${path.slice(0, index)}/`));
}
