import { homedir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { McpwardError, type Finding } from '@mcpward/model';
import { readClientConfig } from '@mcpward/clients';
import { couldNotCheck, importRule } from '@mcpward/gate/internal';
import { createFinding } from '@mcpward/model/internal';
import { portablePath } from '../report/relative-location';
import type { ServerEntry } from './server';

export interface Imports {
  entries: ServerEntry[];
  /** Entries that are disabled or unreadable, each under its own name, and unreadable files. */
  problems: Finding[];
}

/** Reads client configs entry by entry, so that one bad entry or file never hides the rest. */
export async function importServers(
  files: readonly string[],
  { root, env }: { root: string; env: NodeJS.ProcessEnv },
): Promise<Imports> {
  const imports: Imports = { entries: [], problems: [] };
  for (const file of files) {
    try {
      for (const entry of await readClientConfig(file, {
        env,
        home: homedir(),
        projectRoot: root,
      })) {
        const { name, location } = entry;
        if (entry.kind === 'server') {
          const added = { name, location, settings: entry.server, variables: entry.variables };
          addEntry(imports.entries, added, portablePath(root, file));
        } else if (entry.kind === 'disabled') {
          const message = 'Disabled in its client config, so not checked.';
          imports.problems.push(createFinding('skip', importRule, name, { message, location }));
        } else if (entry.kind === 'unreadable') {
          imports.problems.push(couldNotCheck(importRule, name, entry.error));
        }
      }
    } catch (error) {
      if (!(error instanceof McpwardError)) throw error;
      imports.problems.push(couldNotCheck(importRule, '', error));
    }
  }
  return imports;
}

/** Two clients often list one server. If they differ on it, both are checked. */
function addEntry(entries: ServerEntry[], entry: ServerEntry, file: string): void {
  const namesake = entries.find(({ name }) => name === entry.name);
  if (!namesake) entries.push(entry);
  else if (!isDeepStrictEqual(namesake.settings, entry.settings)) {
    entries.push({ ...entry, name: `${entry.name} (${file})` });
  }
}
