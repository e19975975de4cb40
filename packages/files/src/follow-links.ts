import { readlink, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { codeOf } from '@mcpward/model/internal';

/** Where a path leads, even if the file, its folder or the target of a link does not exist yet. */
export async function followLinks(file: string, linksLeft = 40): Promise<string> {
  try {
    return await realpath(file);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' || dirname(file) === file || linksLeft === 0) throw error;
  }
  const folder = await followLinks(dirname(file), linksLeft);
  const path = join(folder, basename(file));
  const link = await readlink(path).catch(() => undefined);
  if (link === undefined) return path;
  // `join` would cancel a `..` against a name that may be a link.
  return followLinks(isAbsolute(link) ? link : folder + sep + link, linksLeft - 1);
}
