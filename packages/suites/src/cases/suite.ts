import type { Location } from '@mcpward/model';

/** What a case asks for. A case names at most one, and otherwise takes its suite's. */
interface Target {
  tool?: string;
  prompt?: string;
  /** The URI to read. */
  resource?: string;
}

/** Cases that run in order. The keys are those of `suites` in the config. */
export interface Suite extends Target {
  name?: string;
  timeout_ms?: number;
  cases: readonly SuiteCase[];
}

/** A suite that may have come from a file. */
export interface LocatedSuite extends Suite {
  cases: readonly LocatedCase[];
  /** The folder that this suite's golden paths are relative to. */
  root?: string;
  location?: Location;
}

export interface LocatedCase extends SuiteCase {
  location?: Location;
}

export interface SuiteCase extends Target {
  name: string;
  args?: Readonly<Record<string, unknown>>;
  timeout_ms?: number;
  expect?: Expectations;
  /** Names, each with the JSONPath of a value that later cases use as `{{saved.name}}`. */
  save?: Readonly<Record<string, string>>;
}

export interface Expectations {
  tool_is_error?: boolean;
  protocol_error_code?: number;
  /** An error at either layer. */
  rejected?: boolean;
  output_matches_schema?: boolean;
  /** JSONPaths, each with the value it must have. */
  jsonpath?: Readonly<Record<string, unknown>>;
  /** JSONPaths, each with the conditions that all its matches must meet. */
  assert?: Readonly<Record<string, Conditions>>;
  golden?: string;
  /** JSONPaths of values that the golden file leaves out. */
  mask?: readonly string[];
  /** Regular expressions for text that the golden file leaves out. */
  mask_text?: readonly string[];
}

export interface Conditions {
  exists?: boolean;
  count?: number;
  equals?: unknown;
  contains?: unknown;
  not_contains?: unknown;
  matches?: string;
  length?: number;
  greater_than?: number;
  at_least?: number;
  less_than?: number;
  at_most?: number;
}

export interface SuiteOptions {
  /** The folder that golden paths are relative to. By default, the working directory. */
  root?: string;
  /** Writes golden files instead of comparing with them. */
  updateGolden?: boolean;
  /** A regular expression that selects cases by name, ignoring letter case. */
  grep?: string;
  /** Takes secrets out of a JSON value before it is written to a golden file or compared with one. */
  redact?: (value: unknown) => unknown;
  /** Puts back what an earlier `redact` took out of a golden file, in case today's takes out less. */
  restore?: (value: unknown) => unknown;
}
