import { homedir } from 'node:os';
import { findProjectConfigs, type ImportedEntry, type ReadOptions } from '@mcpward/clients';
import { readServers } from '@mcpward/clients/internal';
import type { Project } from '../project';
import { importedFiles } from '../servers/roster';

/** Those that the config imports, and those that a client would load from the project's folder. */
export async function clientConfigsOf(project: Project): Promise<string[]> {
  const found = await findProjectConfigs(project.root);
  return [...new Set([...importedFiles(project), ...found.map(({ file }) => file)])];
}

/** For reading an entry as its client would, which can prompt. */
export function readOptionsOf({ env, root }: Project): ReadOptions {
  return { env, home: homedir(), projectRoot: root, mayPrompt: true };
}

/** Gives an entry's name in the lockfile. It is longer where two clients differ on a server of one name. */
export async function lockNamesIn(
  project: Project,
): Promise<(entry: Pick<ImportedEntry, 'name' | 'location'>) => string> {
  const { entries } = await readServers(importedFiles(project), { ...project, mayPrompt: true });
  return ({ name, location }) =>
    entries.find((one) => one.location.file === location.file && one.name.startsWith(`${name} (`))
      ?.name ?? name;
}
