import type { Risk } from './change';
import type { Finding } from './finding';
import type { Outline } from './outline';
import type { RuleInfo } from './rule';

/** `error` means "could not check". */
export type Status = 'pass' | 'fail' | 'warn' | 'skip' | 'error';

/** A finding, once policy has judged it. */
export interface Result extends Omit<Finding, 'kind' | 'change' | 'unreviewed'> {
  /** The part of the id before its slash. */
  family: string;
  status: Status;
  /** The `ignore` entry that made this finding a skip. */
  ignored?: { reason: string; until?: string };
  /** `location` is the finding's own, and not that of its subject in the lockfile or config. */
  ownLocation?: true;
  /** Set on drift. */
  risk?: Risk;
  undecided?: true;
  changesBehavior?: true;
}

/** A server as it describes itself. */
export interface ServerInfo {
  name?: string;
  version?: string;
  protocolVersion?: string;
}

export interface ReportedServer extends ServerInfo, Partial<Outline> {
  /** Its name in the config, as in `Result.server`. */
  id: string;
  /** Accepts only this one's changes, with `mcpward baseline --accept`. */
  reviewId?: string;
}

export interface Summary {
  total: number;
  passed: number;
  failed: number;
  warnings: number;
  skipped: number;
  errors: number;
}

/** Everything that one command found. Plain JSON, and all that a reporter sees. */
export interface Report {
  schemaVersion: 1;
  /** The version of mcpward. */
  version: string;
  timestamp: string;
  /** The command that made the report, such as `diff`. */
  command: string;
  /** The first server. */
  server: ServerInfo;
  servers: ReportedServer[];
  summary: Summary;
  /** Accepts exactly the changes in this report, with `mcpward baseline --accept`. */
  reviewId?: string;
  results: Result[];
  /** The rules behind the results that found something. */
  rules: RuleInfo[];
  /** What to do next, as sentences with commands in backticks. */
  nextSteps: string[];
}

export function summarize(results: readonly Result[]): Summary {
  const count = (status: Status): number =>
    results.filter((result) => result.status === status).length;
  return {
    total: results.length,
    passed: count('pass'),
    failed: count('fail'),
    warnings: count('warn'),
    skipped: count('skip'),
    errors: count('error'),
  };
}

/** 2 if anything could not be checked, else 1 if anything failed, else 0. */
export function exitCodeOf({ errors, failed }: Summary): 0 | 1 | 2 {
  if (errors > 0) return 2;
  return failed > 0 ? 1 : 0;
}
