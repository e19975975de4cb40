import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ancestorsOf, kindOf } from './command';

export function holds(folder: string, path: string): boolean {
  return ancestorsOf(realPath(path)).includes(realPath(folder));
}

/** Follows links as far as the path exists, since Node lets a script's extension be left out. */
export function realPath(path: string): string {
  if (kindOf(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
