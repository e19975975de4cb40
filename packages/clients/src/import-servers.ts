import { homedir } from 'node:os';
import { relative, resolve, sep } from 'node:path';
import { McpwardError, type Location } from '@mcpward/model';
import type { LaunchSettings } from './launch-settings';
import { readClientConfig } from './read';
import { isSameLaunch } from './same-launch';

interface ImportedServer {
  name: string;
  location: Location;
  settings: LaunchSettings;
  variables?: Record<string, string>;
}

export interface ImportedServers {
  entries: ImportedServer[];
  /** An unreadable file has no name. */
  leftOut: ({ name: string; location?: Location } & (
    { kind: 'disabled' | 'blank'; by?: string } | { kind: 'unreadable'; error: McpwardError }
  ))[];
}

export interface ConfigFile {
  file: string;
  /** The id of the installed plugin that it is part of. */
  plugin?: string;
}

export interface ImportOptions {
  root: string;
  env: NodeJS.ProcessEnv;
  mayPrompt?: boolean;
}

/** Reads client configs entry by entry, so that one bad entry or file never hides the rest. */
export async function readServers(
  files: readonly (string | ConfigFile)[],
  { root, env, mayPrompt }: ImportOptions,
): Promise<ImportedServers> {
  const { entries, leftOut }: ImportedServers = { entries: [], leftOut: [] };
  const options = { env, mayPrompt, home: homedir(), projectRoot: root };
  for (const given of files) {
    const { file, plugin }: ConfigFile = typeof given === 'string' ? { file: given } : given;
    const shown = plugin ?? relative(root, resolve(root, file)).replaceAll(sep, '/');
    try {
      for (const entry of await readClientConfig(file, { ...options, plugin })) {
        const { name, location } = entry;
        if (entry.kind === 'server') {
          addEntry(
            entries,
            { name, location, settings: entry.server, variables: entry.variables },
            shown,
          );
        } else if (entry.kind !== 'guarded') leftOut.push(entry);
      }
    } catch (error) {
      if (!(error instanceof McpwardError)) throw error;
      leftOut.push({ name: '', kind: 'unreadable', error });
    }
  }
  return { entries, leftOut };
}

/** Two clients often list one server. If they differ on it, both are checked. */
function addEntry(entries: ImportedServer[], entry: ImportedServer, file: string): void {
  const namesakes = entries.filter(
    ({ name }) => name === entry.name || name.startsWith(`${entry.name} (`),
  );
  const same = namesakes.find((namesake) => isSameLaunch(namesake, entry));
  if (!namesakes.some(({ name }) => name === entry.name)) entries.push(entry);
  else if (!same) entries.push({ ...entry, name: `${entry.name} (${file})` });
  else if (entry.settings.clientEnv) same.settings.clientEnv ??= entry.settings.clientEnv;
}
