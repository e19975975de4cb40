import { join, resolve, sep } from 'node:path';
import { clients, type Client } from './clients';
import { pathsOf, type Machine } from './machine';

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
  const owner =
    machine && clients.find(({ userFiles }) => pathsOf(userFiles, machine).includes(path));
  if (owner) return { client: owner, isUsers: true };

  const endsWith = (tail: string): boolean => path.endsWith(sep + join(tail));
  for (const client of clients) {
    const tail = [...client.projectFiles, ...(client.pluginFiles ?? [])].find(endsWith);
    if (tail) return { client, project: resolve(path.slice(0, -tail.length)), isUsers: false };
  }
  // A copy of a user's file, such as `claude_desktop_config.json`, still speaks its client's syntax.
  const client = clients.find(({ userFiles }) => userFiles.map(tellingEnd).some(endsWith));
  return { client, isUsers: false };
}

/** The file's name, with its folder if many programs use that name. */
function tellingEnd(userFile: string): string {
  const isCommon = /\/(?:settings\.json|mcp(?:-config)?\.json|config\.toml|)$/.test(userFile);
  return userFile
    .split('/')
    .slice(isCommon ? -2 : -1)
    .join('/');
}
