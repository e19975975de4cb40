import { updateFile } from '@mcpward/files';
import type { Lockfile } from './lockfile';
import { readLockfileIfPresent } from './read';

/**
 * Replaces a lockfile, all at once or not at all. The same pins give the same bytes. A symbolic
 * link is written through, and the file keeps its mode.
 */
export function writeLockfile(path: string, lockfile: Lockfile): Promise<void> {
  return replaceLockfile(path, () => Promise.resolve(lockfile));
}

/**
 * Reads, changes and writes a lockfile while no other process can. A member that `update` does not
 * return stays as it was. If it throws, nothing changes.
 */
export function updateLockfile(
  path: string,
  update: (current: Lockfile | undefined) => Partial<Lockfile>,
): Promise<void> {
  return replaceLockfile(path, async () => {
    const current = await readLockfileIfPresent(path);
    return { servers: new Map(), ...current, ...update(current) };
  });
}

async function replaceLockfile(path: string, produce: () => Promise<Lockfile>): Promise<void> {
  const { formatLockfile } = await import('./format/encode');
  await updateFile(path, async () => formatLockfile(await produce()));
}
