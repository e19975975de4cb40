import { relative, resolve, sep } from 'node:path';
import type { Location } from '@mcpward/model';
import { repositoryRootOf } from '../config/find-config';

/** A path as seen from a folder, with forward slashes on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, resolve(folder, path)).replaceAll(sep, '/');
}

export function relativeTo(folder: string, location: Location): Location {
  return { ...location, file: portablePath(folder, location.file) };
}

export function repositoryRoot(): string {
  return repositoryRootOf(process.cwd()) ?? process.cwd();
}
