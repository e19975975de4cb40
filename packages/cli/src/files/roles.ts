/** The roles in which a file is both read and written. */
export const roles = {
  config: 'the config',
  lock: 'the lockfile',
  golden: 'a golden file',
  recording: 'a recording of calls',
} as const;
