import type { Artifact } from '@mcpward/model';
import { hasSameBytes, idOfPackage } from '@mcpward/model/internal';
import { FileIndex } from '../cache/file-index';
import { cacheFolder } from '../cache/folder';
import { keepWhileUnchanged, recallIfUnchanged } from '../cache/status';
import type { Command } from '../command';
import { readerVersion } from '../reach/version';
import { holds } from '../real-path';
import type { Obtained } from '../reference';
import { describeTree, readTree } from '../tree/tree';

interface Reading extends Pick<Obtained, 'artifact' | 'inspections'> {
  folders: string[];
}

/** Reads a package where some package manager has installed it, with all that it depends on. */
export async function obtainLocal(
  folder: string,
  { env, root, splice }: Command,
  pinned: Artifact | undefined,
): Promise<Obtained> {
  const cache = cacheFolder(env);
  const key = [folder, root, readerVersion, process.versions.modules];
  const read = async (): Promise<Reading> => {
    const index = new FileIndex(cache, folder);
    const isOutside = (other: string): boolean =>
      !other.includes('node_modules') && holds(other, root);
    const tree = await readTree({ root: folder, cache, index, isOutside });
    const { artifact, inspections } = await describeTree(tree, pinned);
    const tops = tree.packages.map((each) => each.folder.replace(/(?<=node_modules)[\\/].*/s, ''));
    const value = { artifact, folders: [...new Set(tops)] };
    const seen = index.seen();
    const paths = seen && [...seen, ...tree.searched];
    if (paths) keepWhileUnchanged(cache, key, { paths, readSince: index.openedAt, value });
    return { ...value, inspections };
  };

  const known = recallIfUnchanged(cache, key) as Reading | undefined;
  const { folders, ...reading } = known && !hasNews(known.artifact, pinned) ? known : await read();
  return { ...reading, ready: () => Promise.resolve({ line: splice(0, 0, []), folders }) };
}

/** Whether there is code to show that the pin does not have. */
function hasNews({ packages = [] }: Artifact, pinned?: Artifact): boolean {
  const twins = new Map(pinned?.packages?.map((each) => [idOfPackage(each), each]));
  return packages.some((each) => {
    const twin = twins.get(idOfPackage(each));
    return twins.size > 0 && !(twin && hasSameBytes(twin, each));
  });
}
