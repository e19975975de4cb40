import { updateFile } from '@mcpward/files';
import type { Lockfile } from './lockfile';
import { readLockfileIfPresent } from './read';

/**
 * Replaces a lockfile, all at once or not at all. The same servers give the same bytes. A symbolic
 * link is written through, and the file keeps its mode.
 */
export function writeLockfile(path: string, lockfile: Lockfile): Promise<void> {
  return replaceLockfile(path, () => Promise.resolve(lockfile));
}

/** Reads, changes and writes a lockfile while no other process can. If `update` throws, nothing changes. */
export function updateLockfile(
  path: string,
  update: (current: Lockfile | undefined) => Lockfile,
): Promise<void> {
  return replaceLockfile(path, async () => update(await readLockfileIfPresent(path)));
}

async function replaceLockfile(path: string, produce: () => Promise<Lockfile>): Promise<void> {
  const { formatLockfile } = await import('./format/encode');
  await updateFile(path, async () => formatLockfile(await produce()));
}
