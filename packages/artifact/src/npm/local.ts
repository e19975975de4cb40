import type { Artifact } from '@mcpward/model';
import { FileIndex } from '../cache/file-index';
import { cacheFolder } from '../cache/folder';
import type { Command } from '../command';
import type { Obtained } from '../reference';
import { describeTree, readTree } from '../tree/tree';
import { holds } from './installed';

/** Reads a package where some package manager has installed it, with all that it depends on. */
export async function obtainLocal(
  folder: string,
  { env, root, splice }: Command,
  pinned: Artifact | undefined,
): Promise<Obtained> {
  const cache = cacheFolder(env);
  const tree = await readTree({
    root: folder,
    cache,
    index: new FileIndex(cache, folder),
    isOutside: (other) => !other.includes('node_modules') && holds(other, root),
  });
  const folders = new Set(tree.packages.map((each) => each.folder.replace(/(?<=node_modules)[\\/].*/s, '')));
  return {
    ...(await describeTree(tree, pinned)),
    ready: () => Promise.resolve({ line: splice(0, 0, []), folders: [...folders] }),
  };
}
