import { createFileLocator } from '@mcpward/lockfile/internal';
import type { Contract, Location, Result } from '@mcpward/model';
import type { Project } from '../project';
import type { Server } from '../servers/server';

/** A server or an extension of a report. */
export interface Checked {
  server: Server;
  /** Set if it is no server, and only has the place of one. */
  kind?: 'extension';
  contract?: Contract;
  /** Where its definitions are, if that is not the project's lockfile. */
  saved?: { file: string; entry: string };
}

/** Points each finding at its subject's line in the lockfile, or else at its server in the config. */
export async function locateResults(
  project: Project,
  results: readonly Result[],
  checked: readonly Checked[],
): Promise<Result[]> {
  const byName = new Map(checked.map((one) => [one.server.name, one]));
  const lineOf = createFileLocator();

  const inLock = async ({ server, subject }: Result): Promise<Location | undefined> => {
    const saved = byName.get(server)?.saved;
    const { file, entry } = saved ?? { file: project.lockPath, entry: server };
    const line = await lineOf(file, entry, subject);
    return line === undefined ? saved && { file } : { file, line };
  };

  const located: Result[] = [];
  for (const result of results) {
    // Indexing a large lockfile takes time that a clean run should not spend.
    const isFinding =
      result.status === 'fail' ||
      result.status === 'warn' ||
      result.note === true ||
      result.ignored !== undefined;
    const location =
      result.location ??
      (isFinding ? await inLock(result) : undefined) ??
      byName.get(result.server)?.server.location ??
      (project.source && { file: project.source.file });
    located.push({ ...result, location, ...(result.location && { ownLocation: true }) });
  }
  return located;
}
