import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { variableOf, type Environment } from '../environment';
import { digestText } from '../digest';

/** mcpward's part of the user's cache folder. */
export function cacheFolder(env: Environment): string {
  const home = variableOf(env, process.platform === 'win32' ? 'USERPROFILE' : 'HOME') ?? homedir();
  const usual =
    process.platform === 'win32'
      ? (variableOf(env, 'LOCALAPPDATA') ?? join(home, 'AppData', 'Local'))
      : join(home, process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return resolve(env.XDG_CACHE_HOME || usual, 'mcpward');
}

/** A file name that stands for a JSON value. */
export function keyOf(value: unknown): string {
  return digestText(JSON.stringify(value)).slice('sha256:'.length, 'sha256:'.length + 32);
}

/** What `remember` wrote. A file that is missing or damaged only costs the work again. */
export function recall(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

export function remember(file: string, value: unknown): void {
  rememberBytes(file, JSON.stringify(value));
}

/** Writes a file whole or not at all. */
export function rememberBytes(file: string, content: string | Buffer): void {
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, content);
    renameSync(draft, file);
  } catch {
    // A check needs no cache, so it also works where the home folder is read-only.
  }
}
