import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { isWithin } from '@mcpward/files/internal';
import { checkLimit } from './limits';

/** `packages` is a folder that a package manager filled. A `link` is one that is not followed. */
export type EntryType = 'file' | 'link' | 'packages';

const clutter = /^(?:\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\.orphaned_at)$/;

/** Whether a path is, or lies in, what git or a desktop keeps for itself. None of that is read. */
export function isClutter(path: string): boolean {
  return path.split('/').some((name) => clutter.test(name));
}

/** By its name, unless a client would load what is in it all the same. */
function holdsPackages(path: string, real: string): boolean {
  return (
    /\/(?:node_modules|\.venv)$/.test(path) &&
    !/(?:^|\/)(?:commands|agents|rules)\/(?:node_modules|\.venv)$/.test(path) &&
    !existsSync(join(real, 'SKILL.md'))
  );
}

/**
 * What a folder holds, by path. A link that stays inside it stands for its target, as it does to a
 * client. Pipes, sockets and devices are passed over, so that nothing can make a read wait.
 */
export function walk(
  folder: string,
  enters: (path: string) => boolean = () => true,
): Map<string, EntryType> {
  const root = realpathSync.native(folder);
  const found = new Map<string, EntryType>();
  let [seen, nestedLinks] = [0, 0];

  function visit(prefix: string, real: string, ancestors: readonly string[]): void {
    checkLimit('depth', ancestors.length, folder);
    for (const entry of readdirSync(real, { withFileTypes: true })) {
      checkLimit('entries', ++seen, folder);
      const path = prefix + entry.name;
      // A folder with such a name could be a skill.
      const isSkipped = clutter.test(entry.name) && (entry.name === '.git' || entry.isFile());
      if (isSkipped || !enters(path)) continue;
      const own = join(real, entry.name);
      const target = entry.isSymbolicLink() ? realPathWithin(root, own) : own;
      if (
        target === undefined ||
        ancestors.some((above) => entry.isSymbolicLink() && isWithin(target, above))
      ) {
        found.set(path, 'link');
        continue;
      }
      const type = entry.isSymbolicLink() ? statSync(target) : entry;
      // A few of these can stand for billions of files.
      const isNested = entry.isSymbolicLink() && type.isDirectory() && own !== join(root, path);
      if (isNested) checkLimit('nestedLinks', ++nestedLinks, folder);
      if (type.isFile()) found.set(path, 'file');
      else if (!type.isDirectory()) continue;
      else if (holdsPackages(`${basename(folder)}/${path}`, target)) found.set(path, 'packages');
      else visit(`${path}/`, target, [...ancestors, target]);
    }
  }

  visit('', root, [root]);
  return found;
}

/** Where a path leads, if that exists and is inside a folder, which is given by its real path. */
export function realPathWithin(folder: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(path);
    return isWithin(folder, real) ? real : undefined;
  } catch {
    return undefined;
  }
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
