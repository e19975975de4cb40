import { readServers, type ImportOptions } from '@mcpward/clients/internal';
import type { Finding } from '@mcpward/model';
import { couldNotCheck, importRule } from '@mcpward/gate/internal';
import { createFinding } from '@mcpward/model/internal';
import type { ServerEntry } from './server';

export interface Imports {
  entries: ServerEntry[];
  /** Entries that are disabled or unreadable, each under its own name, and unreadable files. */
  problems: Finding[];
}

export async function importServers(
  files: readonly string[],
  options: ImportOptions,
): Promise<Imports> {
  const { entries, leftOut } = await readServers(files, options);
  const message = 'Disabled in its client config, so not checked.';
  const problems = leftOut.map(({ name, location, error }) =>
    error
      ? couldNotCheck(importRule, name, error)
      : createFinding('skip', importRule, name, { message, location }),
  );
  return { entries, problems };
}
