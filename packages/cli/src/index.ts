import type { Report } from '@mcpward/model';
import { runAll } from './commands/run';

export { assertMatchesLockfile, type MatchOptions } from './assert-matches-lockfile';
export { McpwardError, type Report, type Result } from '@mcpward/model';

export interface RunOptions {
  /** The config file. Default: `mcpward.yaml` in `cwd`. */
  config?: string;
  /** Where relative paths start from, in these options and in the report. */
  cwd?: string;
  /** Only these servers of the config. */
  servers?: readonly string[];
  /** Only the suite cases whose name matches. */
  grep?: string;
  updateGolden?: boolean;
  signal?: AbortSignal;
}

/**
 * What `mcpward run` does, but printing nothing. Rejects with a `McpwardError` if the config or the
 * lockfile cannot be used; all else is in the report, where `summary.failed` and `summary.errors` count it.
 */
export function run(options: RunOptions = {}): Promise<Report> {
  const { config, cwd, servers, grep, updateGolden, signal } = options;
  return runAll({ config, cwd, server: servers, grep, updateGolden, signal });
}
