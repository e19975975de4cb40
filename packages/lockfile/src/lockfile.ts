import type { ExtensionPin, Snapshot } from '@mcpward/model';

export interface Lockfile {
  /** What is pinned for each server, by its name in the config. */
  servers: ReadonlyMap<string, Snapshot>;
  /** What is pinned for each extension. Absent if there is none. */
  extensions?: ReadonlyMap<string, ExtensionPin>;
  /** For an editor, if the file names its JSON Schema. */
  $schema?: string;
}

/** The members that hold entries by name. */
export const sections = ['servers', 'extensions'] as const;
export type Section = (typeof sections)[number];

/** The format that this release writes, and the newest that it reads. */
export const lockfileVersion = 2;
