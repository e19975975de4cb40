import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { keyOf, recall, remember } from './folder';

/** A result, with the status of every file and folder that it was made from. */
interface Memo {
  paths: string[];
  /** For each path: its ctime, which no program can set back, and its size. */
  statuses: number[];
  value: unknown;
}

/** An edit within one tick of the file system's clock would leave a status as it is. */
export function isSettled({ ctimeMs }: Stats, readSince: number): boolean {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 50;
  return ctimeMs < readSince - tickMs;
}

/** What `keepWhileUnchanged` was given, if none of its paths has changed. No file is opened but the memo. */
export function recallIfUnchanged(cache: string, key: unknown): unknown {
  const { paths, statuses, value } = (recall(memoFile(cache, key)) ?? {}) as Partial<Memo>;
  const isUnchanged = paths?.every((path, index) => {
    const { ctimeMs = 0, size = 0 } = statusOf(path) ?? {};
    return ctimeMs === statuses?.[2 * index] && size === statuses[2 * index + 1];
  });
  return isUnchanged ? value : undefined;
}

/** `paths` may name what was looked for and is absent. */
export function keepWhileUnchanged(
  cache: string,
  key: unknown,
  { paths, readSince, value }: { paths: string[]; readSince: number; value: unknown },
): void {
  const found = paths.map(statusOf);
  if (found.some((stats) => stats && !isSettled(stats, readSince))) return;
  const statuses = found.flatMap((stats) => [stats?.ctimeMs ?? 0, stats?.size ?? 0]);
  remember(memoFile(cache, key), { paths, statuses, value } satisfies Memo);
}

const quietly = { throwIfNoEntry: false };

function statusOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, quietly);
  } catch {
    return undefined;
  }
}

function memoFile(cache: string, key: unknown): string {
  return join(cache, 'trees', `${keyOf(key)}.json`);
}
