import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'ini';
import { ancestorsOf, findProgram, kindOf, variableOf, type Command } from '../command';
import { realPath } from './installed';
import { manifestOf } from './package';

/** Where npm looks for a package to run. Asking `npm config` would take longer than a whole `diff`. */
export interface NpmFolders {
  /** The project, and then the root of its workspace if it is in one. */
  projects: string[];
  globalBin: string;
  /** The folder that holds the global `node_modules`. */
  globalProject: string;
  cache: string;
}

export function npmFolders(command: Command, option: (name: string) => string[]): NpmFolders {
  const { cwd, env } = command;
  const windows = process.platform === 'win32';
  const home = variableOf(env, windows ? 'USERPROFILE' : 'HOME') ?? homedir();
  const [chosenProject] = option('--prefix');
  const projects = chosenProject === undefined ? projectsOf(cwd) : [resolve(cwd, chosenProject)];

  const setting = (name: string, files: string[]): string | undefined => {
    const value =
      option(`--${name}`).at(-1) ??
      variableOf(env, `npm_config_${name}`) ??
      files.map((file) => npmrcValue(file, name, command)).find(Boolean);
    return value && resolve(cwd, value.replace(/^~(?=[\\/])/, home));
  };
  const userFile = setting('userconfig', []) ?? join(home, '.npmrc');
  const node = realPath(findProgram('node', command) ?? process.execPath);
  const prefix =
    setting('prefix', [userFile]) ??
    (windows ? join(variableOf(env, 'APPDATA') ?? home, 'npm') : dirname(dirname(node)));
  const globalFile = setting('globalconfig', [userFile]) ?? join(prefix, 'etc', 'npmrc');
  return {
    projects,
    globalBin: windows ? prefix : join(prefix, 'bin'),
    globalProject: windows ? prefix : join(prefix, 'lib'),
    cache:
      setting('cache', [join(projects.at(-1) ?? cwd, '.npmrc'), userFile, globalFile]) ??
      (windows ? join(variableOf(env, 'LOCALAPPDATA') ?? home, 'npm-cache') : join(home, '.npm')),
  };
}

function projectsOf(cwd: string): string[] {
  const project =
    ancestorsOf(cwd).find(
      (folder) => kindOf(join(folder, 'package.json')) ?? kindOf(join(folder, 'node_modules')),
    ) ?? cwd;
  // A workspace links each of its members into its own `node_modules`.
  const name = String(manifestOf(project).name);
  const workspace = ancestorsOf(dirname(project)).find(
    (folder) => realPath(join(folder, 'node_modules', name)) === realPath(project),
  );
  return workspace === undefined ? [project] : [project, workspace];
}

function npmrcValue(file: string, name: string, { env }: Command): string | undefined {
  try {
    const value: unknown = parse(readFileSync(file, 'utf8'))[name];
    if (typeof value !== 'string') return undefined;
    return value.replace(/\$\{(\w+)\}/g, (written, variable: string) => env[variable] ?? written);
  } catch {
    return undefined;
  }
}
