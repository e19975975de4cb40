import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { readDocument, readText } from '@mcpward/files';
import { asObject, McpwardError } from '@mcpward/model';
import { clients, type Client } from './clients';
import { pathsOf, type Machine } from './machine';
import { placeOf } from './places';
import { includedFiles, layoutOf } from './sections';
import { serverJsonIn } from './server-json/server-json';

export interface FoundConfig {
  file: string;
  client: string;
}

/** The client configs in a project that hold servers. */
export function findProjectConfigs(folder: string): Promise<FoundConfig[]> {
  return findConfigs(folder, (client) => projectFilesOf(client, folder));
}

/** The configs that this user's clients would load servers from, when opened in `cwd`. */
export function findInstalledConfigs(machine: Machine & { cwd: string }): Promise<FoundConfig[]> {
  return findConfigs(machine.cwd, (client) => [
    ...projectFilesOf(client, machine.cwd),
    ...pathsOf(client.userFiles, machine),
  ]);
}

/** The files in which a plugin of one client lists servers. */
export function findPluginConfigs(folder: string, clientName: string): Promise<FoundConfig[]> {
  return findConfigs(folder, ({ name, pluginFiles = [] }) =>
    name === clientName ? pluginFiles.map((file) => resolve(folder, file)) : [],
  );
}

/** Whether a file is a client's by its path, has a client's map of servers, or is a `server.json`. */
export async function isClientConfig(file: string): Promise<boolean> {
  // No saved contract is TOML.
  if (placeOf(file).client || /\.toml$/i.test(file)) return true;
  try {
    const document = await readDocument(file);
    return (
      includedFiles(document).length > 0 ||
      !!serverJsonIn(document) ||
      !!layoutOf(document, undefined, dirname(resolve(file)))
    );
  } catch (error) {
    if (!(error instanceof McpwardError)) throw error;
    return false;
  }
}

function projectFilesOf({ projectFiles }: Client, folder: string): string[] {
  return projectFiles.map((file) => resolve(folder, file));
}

async function findConfigs(
  project: string,
  filesOf: (client: Client) => string[],
): Promise<FoundConfig[]> {
  const found: FoundConfig[] = [];
  for (const client of clients) {
    for (const file of new Set(filesOf(client))) {
      if (!existsSync(file) || !(await holdsServers(file, client, resolve(project)))) continue;
      found.push({ file, client: client.name });
    }
  }
  return found;
}

/** A broken file that may hold servers counts, so that its fault is reported and not passed over. */
async function holdsServers(file: string, client: Client, project: string): Promise<boolean> {
  try {
    const document = await readDocument(file);
    const { sections = [] } = layoutOf(document, client, project) ?? {};
    return (
      includedFiles(document).some((path) => basename(path) !== '.mcp.json') ||
      sections.some((path) => Object.keys(asObject(document.at(path))).length > 0)
    );
  } catch (error) {
    if (!(error instanceof McpwardError)) throw error;
    return readText(file).then(
      (text) => /mcp|servers|command/i.test(text),
      () => true,
    );
  }
}
