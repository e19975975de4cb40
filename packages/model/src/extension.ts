/** Files that a model reads. They may have front matter. */
export const proseKinds = ['skill', 'command', 'agent', 'instructions', 'text'] as const;

/** Files that a client reads as settings. `servers` are MCP and language servers; `policy` is Codex's `.rules`. */
export const configKinds = [
  'manifest',
  'marketplace',
  'hooks',
  'monitors',
  'settings',
  'servers',
  'policy',
] as const;

/** What is known by digest. `data` is any other text, and `folder` a tree of installed packages. */
export const opaqueKinds = ['script', 'data', 'binary', 'folder'] as const;

/** A `link` is one that was not followed: it leads out of the extension, in a circle, or nowhere. */
export type FileKind =
  (typeof proseKinds | typeof configKinds | typeof opaqueKinds)[number] | 'link';

/** A folder or file that an agent loads: a plugin, skills, hooks, settings or instructions. */
export interface Extension {
  /** Where the paths of its files start. Absent if it was read from a lockfile. */
  folder?: string;
  /** One file was named, so those beside it were read only if it calls or imports them. */
  isSingleFile?: boolean;
  /** In the order of their paths. */
  files: readonly ExtensionFile[];
  /** What is there and was not read. */
  leftOut: readonly { path: string; reason: string }[];
}

export interface ExtensionFile {
  /** With forward slashes. It starts with `../` for a called or imported file elsewhere in the project. */
  path: string;
  kind: FileKind;
  /** The client whose format it has, such as `Claude Code`. Absent if many read it. */
  client?: string;
  /** The folder of the plugin that it is part of, as a path like its own. It may be `.`. */
  plugin?: string;
  /** With LF line ends and no byte order mark. For a link, its target. A pin has no text of a script. */
  text?: string;
  /** Its parsed JSON or TOML, or its front matter. */
  data?: unknown;
  /** Why the client gets no `data` from it. */
  problem?: { message: string; line?: number };
  /** For a script, data, a binary or a folder. */
  digest?: string;
  /** The paths of the files that make a client run it unasked, directly or through other scripts. */
  calledBy?: readonly string[];
}

/** What a lockfile holds for one extension, by path. Secrets and machine paths are masked. */
export interface ExtensionPin {
  files: ReadonlyMap<string, PinnedFile>;
}

/** It has one of `text`, `data` and `digest`. */
export interface PinnedFile extends Omit<ExtensionFile, 'path' | 'problem'> {
  /** What a script can do, such as `host example.com`. */
  reach?: readonly string[];
}

/** What one version of a client's own validator says of one plugin or marketplace. */
export interface Validation {
  /** Such as `Claude Code 2.1.240`. */
  validator: string;
  /** The path of the manifest. Absent if the validator could not be fetched. */
  file?: string;
  problems: { file: string; text: string }[];
  /** Why there is no verdict. */
  failure?: { message: string; evidence?: string };
}
