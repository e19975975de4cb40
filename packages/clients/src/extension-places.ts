import { basename } from 'node:path';
import type { FileKind } from '@mcpward/model';
import { clients } from './clients';
import { pathsOf, type Machine } from './machine';

/** What a file is to the client that reads it. */
export interface Role {
  kind: FileKind;
  client?: string;
}

const roles = clients.flatMap(({ name, extensions }) =>
  Object.entries(extensions?.files ?? {}).map(([ending, kind]) => ({
    ending: endingPattern(ending),
    role: { kind, client: name },
  })),
);

/** The folders of a project that belong to a client. */
export const clientFolders = clients.flatMap(({ extensions }) => extensions?.folders ?? []);

/** The role that a path with forward slashes gives a file, if a client looks for one there. */
export function roleAt(path: string): Role | undefined {
  return roles.find(({ ending }) => ending.test(path))?.role;
}

/** A client's folder in the user's home, or a file of the machine's settings. */
export interface UserFolder {
  path: string;
  /** What such a folder is called in a project. */
  name: string;
  /** Its folders that hold extensions. */
  holds: readonly string[];
}

/** Whether or not they exist. */
export function userFoldersOf(machine: Machine): UserFolder[] {
  return clients.flatMap((client) => {
    const { user = [], folders: [name = ''] = [], userHolds: holds = [] } = client.extensions ?? {};
    return pathsOf(user, machine).map((path) => ({
      path,
      name: client.extensions?.folders.find((folder) => folder === basename(path)) ?? name,
      holds,
    }));
  });
}

/** Case is ignored, since on macOS and Windows a client opens `claude.md` as `CLAUDE.md`. */
function endingPattern(ending: string): RegExp {
  const source = ending.replaceAll('.', '\\.').replace(/^\*|\*\*\/|\*/g, (stars, at: number) => {
    if (stars === '**/') return '(?:.*/)?';
    return at === 0 ? '' : '[^/]*';
  });
  return new RegExp(`${ending.startsWith('*') ? '' : '(?:^|/)'}${source}$`, 'is');
}
