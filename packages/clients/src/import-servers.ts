import { homedir } from 'node:os';
import { relative, resolve, sep } from 'node:path';
import { McpwardError, type Location } from '@mcpward/model';
import { findInstalledConfigs } from './find';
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
    { kind: 'disabled' | 'blank' } | { kind: 'unreadable'; error: McpwardError }
  ))[];
}

export interface ImportOptions {
  root: string;
  env: NodeJS.ProcessEnv;
  mayPrompt?: boolean;
}

/** Reads client configs entry by entry, so that one bad entry or file never hides the rest. */
export async function readServers(
  files: readonly string[],
  { root, env, mayPrompt }: ImportOptions,
): Promise<ImportedServers> {
  const { entries, leftOut }: ImportedServers = { entries: [], leftOut: [] };
  const options = { env, mayPrompt, home: homedir(), projectRoot: root };
  for (const file of files) {
    const shown = relative(root, resolve(root, file)).replaceAll(sep, '/');
    try {
      for (const entry of await readClientConfig(file, options)) {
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
  if (!namesakes.some(({ name }) => name === entry.name)) entries.push(entry);
  else if (!namesakes.some((namesake) => isSameLaunch(namesake, entry))) {
    entries.push({ ...entry, name: `${entry.name} (${file})` });
  }
}

/** The files that this user's clients would load servers from, when opened in `cwd`. */
export async function installedFiles(cwd: string, env = process.env): Promise<string[]> {
  const { platform } = process;
  const found = await findInstalledConfigs({ env, platform, cwd, home: homedir() });
  return found.map(({ file }) => file);
}
