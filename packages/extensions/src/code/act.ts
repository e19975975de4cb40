import type { Origin, Value } from './value';

/** The last two are only skimmed. */
export type Language = 'shell' | 'python' | 'javascript' | 'powershell' | 'other';

/** Something that code does. In its texts, `…` is what only running it would tell. */
export type Deed =
  /** Runs text as code, or builds or installs what a folder or a package holds. */
  | { kind: 'evaluate'; origins: readonly Origin[]; isBuild?: boolean }
  | { kind: 'start'; program: string; args: string[] }
  /** `login` is what goes in headers and the like, and `payload` is all the rest. */
  | { kind: 'send'; to: Value; payload: readonly Origin[]; login: readonly Origin[] }
  | { kind: 'read'; path: string; origins: readonly Origin[] }
  | { kind: 'write'; path: string; content: Value }
  /** Unless it is a tree, a `*` in the path is a file that the code has picked. */
  | { kind: 'delete'; path: string; isTree: boolean }
  /** Has the system run something later, as `crontab` does. */
  | { kind: 'schedule'; by: string }
  /** Sets an environment variable, or a tool's lasting setting. */
  | { kind: 'set'; name: string; value: string; lasting: boolean }
  /** Could not be followed. */
  | { kind: 'unread'; why: 'syntax' | 'nesting' | 'size' };

interface Place {
  file: string;
  line: number;
  /** The line, or the part of a long one where the deed is. */
  excerpt: string;
}

export type Act = Deed & Place;
