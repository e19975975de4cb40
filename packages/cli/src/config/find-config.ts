import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const configNames = ['mcpward.yaml', 'mcpward.yml'] as const;
export const lockName = 'mcpward.lock.json';

/**
 * The config that was given, or else the nearest one, as far up as the repository's root. A folder
 * with a lockfile is a project even with no config, so the search ends there too.
 */
export function configFileOf(cwd: string, given?: string): string | undefined {
  if (given !== undefined) return resolve(cwd, given);
  const found = configNames.map((name) => join(cwd, name)).find((path) => existsSync(path));
  if (found !== undefined || existsSync(join(cwd, lockName))) return found;
  return (repositoryRootOf(cwd) ?? cwd) === cwd ? undefined : configFileOf(dirname(cwd));
}

/** The nearest folder with a config or a lockfile, as far up as the repository's root. */
export function projectFolderOf(cwd: string): string | undefined {
  if ([...configNames, lockName].some((name) => existsSync(join(cwd, name)))) return cwd;
  return (repositoryRootOf(cwd) ?? cwd) === cwd ? undefined : projectFolderOf(dirname(cwd));
}

/** In a worktree or a submodule, `.git` is a file. */
export function repositoryRootOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryRootOf(dirname(folder));
}
