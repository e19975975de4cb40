import { readText } from '@mcpward/files';
import { createLocator } from '@mcpward/lockfile/internal';
import type { Location, Result } from '@mcpward/model';
import type { Project } from '../project';
import type { Findings } from './build-report';

type Locator = Awaited<ReturnType<typeof createLocator>>;

/** Points each finding at its subject's line in the lockfile, or else at its server in the config. */
export async function locateResults(
  project: Project,
  results: readonly Result[],
  files: Findings['files'],
): Promise<Result[]> {
  const inConfig = new Map(project.servers.map(({ name, location }) => [name, location]));
  const locators = new Map<string, Locator | undefined>();

  const inLock = async ({ server, subject }: Result): Promise<Location | undefined> => {
    const { file, entry } = files?.get(server) ?? { file: project.lockPath, entry: server };
    if (!locators.has(file))
      locators.set(file, await readText(file).then(createLocator, () => undefined));
    const line = locators.get(file)?.(entry, subject);
    return line === undefined ? (files?.has(server) ? { file } : undefined) : { file, line };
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
      inConfig.get(result.server) ??
      (project.source && { file: project.source.file });
    located.push({ ...result, location });
  }
  return located;
}
