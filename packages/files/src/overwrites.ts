import type { BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { relative } from 'node:path';
import { McpwardError } from '@mcpward/model';
import { followLinks } from './follow-links';

export interface FileUse {
  file: string;
  /** What the file is to the user, as in "the config". */
  role: string;
  isWritten?: boolean;
}

/** Throws if a file that is written also has another role, by whatever path or link. */
export async function refuseOverwrites(uses: readonly FileUse[]): Promise<void> {
  const identities = await Promise.all(uses.map(({ file }) => identityOf(file)));
  for (const [index, { role, isWritten }] of uses.entries()) {
    if (!isWritten || identities[index] === undefined) continue;
    const other = uses.find((use, at) => use.role !== role && identities[at] === identities[index]);
    if (!other) continue;
    throw new McpwardError(
      `Writing ${role} would overwrite ${other.role}, ${relative('.', other.file)}.`,
      {
        remedy: `Nothing was started or written. Give ${role} a file of its own.`,
      },
    );
  }
}

/** The same for every route to one file, even one yet to be written. A device or a pipe has none. */
async function identityOf(file: string): Promise<string | undefined> {
  const statOf = (path: string): Promise<BigIntStats | undefined> =>
    stat(path, { bigint: true }).catch(() => undefined);
  const path = await followLinks(file).catch(() => file);
  const stats = (await statOf(file)) ?? (await statOf(path));
  if (stats) return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  return process.platform === 'linux' ? path : path.toLowerCase();
}
