import type { Artifact } from '@mcpward/model';
import type { Inspection, Restored } from '@mcpward/model/internal';
import type { CommandLine } from './command';

/** How a command names a package or an image. */
export interface Reference {
  /** Fetches and reads the release, and runs none of it. What cannot be found out is left out. Absent if the command names no one release. */
  obtain?: Obtain;
  /** Set if the same command can run other code tomorrow. */
  floating?: Floating;
}

type Obtain = (request: ObtainRequest) => Promise<Obtained>;

export interface Floating {
  /** As written, less any credentials. */
  written: string;
  /** What to write in its place to get exactly this artifact, with a gap for what is unknown. */
  pinnedForm: (artifact: Partial<Artifact>) => string;
}

export interface ObtainRequest {
  pinned?: Artifact;
  /** Get what is pinned, if the command allows it, and not what a client would get today. */
  locked?: boolean;
  signal?: AbortSignal;
  showActivity?: (activity: string) => void;
}

export interface Obtained {
  artifact: Artifact;
  inspections?: Inspection[];
  restored?: Restored;
  /** For a pin with no tree, that of its version as it is fetched today, if another is to run. */
  formerTree?: Artifact['packages'];
  /** The name in the MCP Registry that an npm package claims. */
  mcpName?: string;
  /** Runs the user's npm, with the settings that the command has, and gives what it prints. */
  npm?: (args: readonly string[]) => Promise<string>;
  /** Runs any install scripts, and says how to start these very bytes. Without it, the command stands. */
  ready?: (confine?: Confine) => Promise<Start>;
}

export interface Start {
  line: Pick<CommandLine, 'command' | 'args'>;
  env?: Record<string, string>;
  /** The folders that hold the code. */
  folders?: string[];
}

/** Wraps a command so that, beside the system's own, it can use only these folders. */
export type Confine = (
  line: CommandLine,
  access: { read: readonly string[]; write: readonly string[] },
) => CommandLine | Promise<CommandLine>;

/** A reference to code that cannot be fetched apart from its start, so that only its name is known. */
export function namedOnly(artifact: Artifact): Obtain {
  return () => Promise.resolve({ artifact });
}
