import type { FileKind } from '@mcpward/model';
import { clients } from './clients';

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

/** Case is ignored, since on macOS and Windows a client opens `claude.md` as `CLAUDE.md`. */
function endingPattern(ending: string): RegExp {
  const source = ending.replaceAll('.', '\\.').replace(/^\*|\*\*\/|\*/g, (stars, at: number) => {
    if (stars === '**/') return '(?:.*/)?';
    return at === 0 ? '' : '[^/]*';
  });
  return new RegExp(`${ending.startsWith('*') ? '' : '(?:^|/)'}${source}$`, 'is');
}
