import { readServers, type ConfigFile, type ImportOptions } from '@mcpward/clients/internal';
import type { Finding } from '@mcpward/model';
import { couldNotCheck, importRule } from '@mcpward/gate/internal';
import { createFinding } from '@mcpward/model/internal';
import type { ServerEntry } from './server';

export interface Imports {
  entries: ServerEntry[];
  /** Entries that are disabled or unreadable, each under its own name, and unreadable files. */
  problems: Finding[];
}

const whyLeftOut = {
  disabled: 'Disabled in its client config, so not checked.',
  blank: 'Its "url" is empty in its client config, so there is nothing to check yet.',
};

export async function importServers(
  files: readonly (string | ConfigFile)[],
  options: ImportOptions,
): Promise<Imports> {
  const { entries, leftOut } = await readServers(files, options);
  const problems = leftOut.map((entry) =>
    entry.kind === 'unreadable'
      ? couldNotCheck(importRule, entry.name, entry.error)
      : createFinding('skip', importRule, entry.name, {
          message:
            entry.by === undefined
              ? whyLeftOut[entry.kind]
              : `Its client does not start it (${entry.by}), so it is not checked.`,
          location: entry.location,
        }),
  );
  return { entries, problems };
}
