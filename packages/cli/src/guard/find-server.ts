import { resolve } from 'node:path';
import { readClientConfig, type ImportedEntry } from '@mcpward/clients';
import { asStarted, filesMeantBy } from '@mcpward/clients/internal';
import { escapeVariables } from '@mcpward/secrets/variables';
import { serverOfPin } from '@mcpward/gate/internal';
import { listOf, McpwardError } from '@mcpward/model';
import { projectFolderOf } from '../config/find-config';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { entryOnTheLine, mergeEntries, writtenEntries } from '../servers/entries';
import { importedFiles, loadRoster, onlyServer, type Roster } from '../servers/roster';
import { createServer, type Server } from '../servers/server';
import { lockNamesIn, readOptionsOf } from './client-configs';

export interface ServerFlags extends ProjectOptions {
  /** The client config whose entry this command line is. */
  from?: string;
  /** Makes all paths start from the project's folder, and says where the command on the line starts. */
  dir?: string;
}

export interface Found extends Pick<Roster, 'isGone'> {
  project: Project;
  server: Server;
}

/** The server that a guard stands in for, and its project, wherever the client has started it. */
export async function findServer(flags: ServerFlags): Promise<Found> {
  if (flags.from !== undefined) return findWrapped(flags, flags.from);
  const { dir } = flags;
  const project = await loadProject({
    ...flags,
    cwd: dir === undefined ? undefined : projectFolderOf(resolve()),
  });
  const roster = await loadRoster(project);
  const server = serverToGuard(roster);
  const place = dir !== undefined &&
    Boolean(flags.command?.length) && { cwd: escapeVariables(dir) };
  return { ...roster, project, server: { ...server, settings: { ...server.settings, ...place } } };
}

function serverToGuard(roster: Roster): Server {
  const names = [...new Set(roster.servers.map(({ name }) => serverOfPin(name)))];
  if (names.length < 2) return onlyServer(roster);
  throw new McpwardError(`A guard stands in for one server, and the config has ${listOf(names)}.`, {
    remedy: `Name it, as in \`mcpward guard ${names[0] ?? ''}\`.`,
  });
}

/** The entry is read as `diff` reads it, so that the guard starts the server that was pinned. */
async function findWrapped(flags: ServerFlags, from: string): Promise<Found> {
  const [name = 'default'] = flags.server ?? [];
  // Claude Code says where the project is, and does not always start a server there.
  const starts = [resolve(), process.env.CLAUDE_PROJECT_DIR ?? []].flat();
  for (const { file, folder } of starts.flatMap((start) => filesMeantBy(from, start))) {
    const cwd = flags.config === undefined ? projectFolderOf(folder) : undefined;
    const project = await loadProject({ ...flags, cwd: cwd ?? folder });
    // A client is starting it, whatever another's settings say.
    const options = { ...readOptionsOf(project), ignoresRefusals: true };
    const entry = (await readClientConfig(file, options)).find((one) => one.name === name);
    if (entry)
      return { project, server: await serverOf(entry, file, project), isGone: () => false };
  }
  throw new McpwardError(
    `There is no ${from} with a server "${name}" in ${resolve()} or above it.`,
    {
      remedy:
        'Open the client in the project. If the entry was renamed or moved, run `mcpward unwrap` and `mcpward wrap`.',
    },
  );
}

async function serverOf(entry: ImportedEntry, file: string, project: Project): Promise<Server> {
  if (entry.kind === 'unreadable') throw entry.error;
  const { location } = entry;
  if (entry.kind !== 'server') {
    throw new McpwardError(`The entry "${entry.name}" starts no server.`, {
      location,
      remedy: 'Enable it, and reload the client.',
    });
  }
  const { command, url } = project.options;
  const described = { settings: entry.server, variables: entry.variables };
  const started = asStarted(described, { command, url, env: project.env });
  const name = (await lockNamesIn(project))(entry);
  const own = { name, location, ...started };
  if (importedFiles(project).includes(file)) {
    const [merged = own] = mergeEntries([own], writtenEntries(project.config));
    return createServer(merged, project);
  }
  const { settings, ...written } = entryOnTheLine(name, {}, project);
  return createServer({ ...written, ...own, settings: { ...settings, ...own.settings } }, project);
}
