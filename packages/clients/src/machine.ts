import { readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';

export interface Machine {
  env: NodeJS.ProcessEnv;
  home: string;
  platform?: NodeJS.Platform;
}

/**
 * Where these are on a machine, whether or not they exist. Each starts with `~`, with `<apps>` (where
 * the system keeps applications' settings), with `<config>` (where XDG does, on any system), with an
 * environment variable in angle brackets, or with `/`. One name in it may end in `*`.
 */
export function pathsOf(patterns: readonly string[], machine: Machine): string[] {
  return patterns.flatMap((pattern) => {
    const [, start = '', rest = ''] = /^([^/]*)\/(.*)$/.exec(pattern) ?? [];
    const folder = start === '' ? sep : folderNamed(start, machine);
    if (!folder) return [];
    const [stem = '', tail] = rest.split('*');
    if (tail === undefined) return [resolve(folder, rest)];
    return matchesOf(resolve(folder, `${stem}*`)).map((match) => join(match, tail));
  });
}

export function geminiFolder({ env, home }: Machine): string {
  return join(env.GEMINI_CLI_HOME || home, '.gemini');
}

/** An empty variable counts as unset, and so does a relative path in one of XDG's. */
function folderNamed(name: string, machine: Machine): string | undefined {
  const { env, home, platform = process.platform } = machine;
  if (name === '~') return home;
  if (name !== '<apps>' && name !== '<config>') return env[name.slice(1, -1)];
  if (name === '<apps>' && platform === 'darwin')
    return join(home, 'Library', 'Application Support');
  if (name === '<apps>' && platform === 'win32')
    return env.APPDATA || join(home, 'AppData', 'Roaming');
  const { XDG_CONFIG_HOME: chosen = '' } = env;
  return isAbsolute(chosen) ? chosen : join(home, '.config');
}

function matchesOf(pattern: string): string[] {
  try {
    return readdirSync(dirname(pattern))
      .filter((name) => name.startsWith(basename(pattern).slice(0, -1)))
      .sort()
      .map((name) => join(dirname(pattern), name));
  } catch {
    return [];
  }
}
