/** One use of a file. Two uses may share a file only if neither writes, or both have one role. */
export interface FileUse {
  file: string;
  /** What the file is to the user, as in "the config". */
  role: string;
  isWritten?: boolean;
}

/** The roles in which a file is both read and written. */
export const roles = {
  config: 'the config',
  lock: 'the lockfile',
  golden: 'a golden file',
  recording: 'a recording of calls',
} as const;
