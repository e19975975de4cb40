import { isAbsolute, relative, sep } from 'node:path';

/** Whether a path is the folder or lies in it, by their names alone. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
