import type { Change, Witness } from './change';
import type { Concern } from './concern';
import type { Subject } from './contract';
import type { Location } from './error';
import type { Excerpt } from './excerpt';
import type { FlowRole, ToolLabel } from './tool-label';

export type Severity = 'error' | 'warning' | 'info';

/**
 * What detection gives. Whether it fails the build is for policy to say, in a `Result`. Plain JSON.
 * Any string in it may hold a server's raw text.
 */
export interface Finding {
  /** `error` means "could not check". */
  kind: 'fault' | 'pass' | 'skip' | 'error';
  /** The name, in the config, of the pinned thing; empty if it is about no one of them. */
  server: string;
  /** The rule's id, such as `security/hidden-unicode`. */
  id: string;
  severity: Severity;
  /** One sentence that leaves out the subject's name, so that equal findings can be folded. */
  message: string;
  subject: Subject;
  /** A JSON Pointer into the subject; empty for the subject as a whole. */
  pointer: string;
  /** The words that matched, the offending frame, or the end of a server's stderr. */
  evidence?: string;
  /** The evidence with its disguise taken off. */
  decoded?: string;
  /** The lines of code or config behind it, gravest first. */
  excerpts?: readonly Excerpt[];
  /** The ways through tools that it is about, shortest first. */
  paths?: readonly (readonly PathStep[])[];
  /** All the ways at once: any three tools, one from each role, are a path. */
  flow?: Flow;
  /** What a new tool can do, gravest first. */
  labels?: readonly ToolLabel[];
  /** Its place in a report's reading order. By default, its rule's. */
  concern?: Concern;
  /** A pass that a reader should see unasked. */
  note?: true;
  /** How to put it right. */
  remedy?: string;
  /** For drift, the pinned value. */
  expected?: unknown;
  /** For drift, the live value. */
  actual?: unknown;
  witness?: Witness;
  /** The arguments of the call that was made or checked. */
  arguments?: unknown;
  /** The name of the suite case. */
  case?: string;
  /** The page of the MCP specification that sets the requirement. */
  specification?: { revision: string; url: string };
  /** An id of the OWASP MCP Top 10, such as `MCP03:2025`. */
  owasp?: string;
  latency?: Latency;
  durationMs?: number;
  /** Where to look. Reporters prefer it to the subject's line in the lockfile. */
  location?: Location;
  /** For drift, the change itself. */
  change?: Change;
  /** The new strings that arrive with a change. A key has the pointer of its object. */
  newText?: { pointer: string; text: string }[];
  /** Found in text that nobody has reviewed, by a rule that `failsUnreviewed`. */
  unreviewed?: true;
}

export interface PathStep {
  server: string;
  tool: string;
  /** Its part in the path, such as `reads private data`. */
  role: string;
}

export interface Flow extends Record<FlowRole, readonly FlowTool[]> {
  /** The role with the fewest tools. Denying them is the least that breaks every path. */
  cut: FlowRole;
}

export interface FlowTool {
  server: string;
  tool: string;
  /** Why it is taken to have the role. */
  evidence: string;
}

export interface Latency {
  samplesMs: number[];
  p50Ms: number;
  p95Ms: number;
  budgetMs: number;
}
