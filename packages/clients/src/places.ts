import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { clients, type Client } from './clients';

export interface Machine {
  env: NodeJS.ProcessEnv;
  home: string;
  platform?: NodeJS.Platform;
}

/** What a file's path tells about it. */
export interface Place {
  client?: Client;
  /** The project that the file belongs to, if it is in a place where a client looks for one. */
  project?: string;
  /** Whether it is one of the user's own, and so did not arrive with a repository. */
  isUsers: boolean;
}

export function placeOf(file: string, machine?: Machine): Place {
  const path = resolve(file);
  const owner = machine && clients.find((client) => userFilesOf(client, machine).includes(path));
  if (owner) return { client: owner, isUsers: true };

  const endsWith = (tail: string): boolean => path.endsWith(sep + join(tail));
  for (const client of clients) {
    const tail = client.projectFiles.find(endsWith);
    if (tail) return { client, project: resolve(path.slice(0, -tail.length)), isUsers: false };
  }
  // A copy of a user's file, such as `claude_desktop_config.json`, still speaks its client's syntax.
  const client = clients.find(({ userFiles }) => userFiles.map(tellingEnd).some(endsWith));
  return { client, isUsers: false };
}

/** The file's name, with its folder if many programs use that name. */
function tellingEnd(userFile: string): string {
  const isCommon = /\/(?:settings\.json|mcp\.json|config\.toml)$/.test(userFile);
  return userFile
    .split('/')
    .slice(isCommon ? -2 : -1)
    .join('/');
}

/** Where a client keeps this user's settings, whether or not the files exist. */
export function userFilesOf({ userFiles }: Client, machine: Machine): string[] {
  return userFiles.flatMap((pattern) => {
    const [, start = '', rest = ''] = /^([^/]*)\/(.*)$/.exec(pattern) ?? [];
    const folder = start === '' ? sep : folderNamed(start, machine);
    if (!folder) return [];
    const [stem = '', tail] = rest.split('*');
    if (tail === undefined) return [resolve(folder, rest)];
    return foldersStartingWith(resolve(folder, stem)).map((match) => join(match, tail));
  });
}

function folderNamed(name: string, machine: Machine): string | undefined {
  const { env, home, platform = process.platform } = machine;
  if (name === '~') return home;
  if (name !== '<apps>') return env[name.slice(1, -1)];
  if (platform === 'darwin') return join(home, 'Library', 'Application Support');
  if (platform === 'win32') return env.APPDATA ?? join(home, 'AppData', 'Roaming');
  return env.XDG_CONFIG_HOME ?? join(home, '.config');
}

function foldersStartingWith(stem: string): string[] {
  try {
    return readdirSync(dirname(stem))
      .filter((name) => name.startsWith(basename(stem)))
      .map((name) => join(dirname(stem), name));
  } catch {
    return [];
  }
}
