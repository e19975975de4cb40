import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { installedFiles, otherProjects, type ConfigFile } from '@mcpward/clients/internal';
import { InstalledPlugins } from '@mcpward/extensions';
import { importRule } from '@mcpward/gate/internal';
import {
  listOf,
  McpwardError,
  plural,
  asObject,
  type ExtensionFile,
  type Finding,
} from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import type { Project } from '../project';
import type { Source } from './source';

type Here = Pick<Project, 'cwd' | 'env'>;

/** The lists of servers that this user's clients load, those of their plugins included. */
export async function installedConfigs({ cwd, env }: Here): Promise<ConfigFile[]> {
  const machine = { cwd, env, home: homedir() };
  const store = new InstalledPlugins(machine, cwd);
  const plugins = new Map<string, string>();
  for (const id of await store.ids()) {
    try {
      plugins.set(id, await store.folderOf(id));
    } catch (error) {
      // It is reported where the plugin is read as an extension.
      if (!(error instanceof McpwardError)) throw error;
    }
  }
  return installedFiles(machine, plugins);
}

/** The servers that were seen on the way, and that `scan --installed` does not start. */
export async function leftOutOf(
  { cwd, env }: Here,
  sources: readonly Source[],
  configs: readonly ConfigFile[],
): Promise<Finding[]> {
  const note = (message: string): Finding =>
    createFinding('pass', importRule, '', { message, note: true });
  // A manifest may name further files, in which its entries then are.
  const places = sources.flatMap(({ server, findings }) => [server, ...findings]);
  const read = new Set(
    [...configs, ...places.flatMap(({ location }) => location ?? [])].map(({ file }) =>
      resolve(cwd, file),
    ),
  );
  const unread = sources.flatMap(({ server, extension }) =>
    (extension?.files ?? [])
      .filter(
        (file) => listsServers(file) && !read.has(resolve(extension?.folder ?? '', file.path)),
      )
      .map(({ path }) => `${server.name}/${path}`),
  );
  const projects = await otherProjects({ cwd, env, home: homedir() });
  return [
    ...(unread.length > 0
      ? [note(`The servers of ${listOf(unread)} were not started. To scan such a file, name it.`)]
      : []),
    ...(projects.length > 0
      ? [
          note(
            `Claude Code has servers for ${plural(projects.length, 'other project')}. To scan them, run this in ${listOf(projects)}.`,
          ),
        ]
      : []),
  ];
}

function listsServers({ kind, data }: ExtensionFile): boolean {
  const { mcpServers = kind === 'servers' ? data : undefined } = asObject(data);
  return (
    (kind === 'servers' || kind === 'manifest') && Object.keys(asObject(mcpServers)).length > 0
  );
}
