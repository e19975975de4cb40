import type { Snapshot } from '@mcpward/model';

/** What is pinned for each server, by its name in the config. */
export interface Lockfile {
  servers: ReadonlyMap<string, Snapshot>;
}

/** The format that this release writes, and the newest that it reads. */
export const lockfileVersion = 2;
