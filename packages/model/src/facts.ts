import type { Connection } from './connection';
import type { Contract } from './contract';
import type { Location } from './error';
import type { Extension, Validation } from './extension';
import type { Finding } from './finding';
import type { Attestation, Identity, Restored } from './identity';

/** What a rule can ask for with `needs`. Rules only read a fact, so they can share it. */
export interface Facts {
  contract: Contract;
  connection: Connection;
  /** Which code answers. */
  identity: Identity;
  /** What the command that starts the server asks for. */
  launch: Launch;
  /** What each suite case found, in the order run, under the id of the rule that it concerns. */
  caseRuns: readonly { findings: readonly Finding[] }[];
  timings: Timings;
  /** One entry for each recording. */
  recordedCalls: readonly RecordedCalls[];
  /** The files of a plugin, of skills or of settings. */
  extension: Extension;
  /** What clients' own validators say of that extension. */
  validations: readonly Validation[];
}

export type FactName = keyof Facts;

/** Each fact as it is named in "Needs …", for a rule that is skipped without it. */
export const factNames: Readonly<Record<FactName, string>> = {
  contract: "a server's contract",
  connection: 'a live connection',
  identity: 'a server that is started or reached',
  launch: 'the command or URL of a server',
  caseRuns: 'a suite with cases',
  timings: '`checks.latency`',
  recordedCalls: 'a recording under `calls`',
  extension: 'an extension',
  validations: '`checks.extensions.claude_code`',
};

export interface Launch {
  /** Set if the command names no exact release: as it is written, and as it could be pinned. */
  floating?: { written: string; pinned: string };
  restored?: Restored;
  /** Absent if the registry was not asked, as for bytes that are pinned. */
  attestation?: Attestation;
}

export interface Timings {
  budgetMs: number;
  measured: { tool: string; args: unknown; samplesMs: number[]; ownBudgetMs?: number }[];
  skipped: { tool: string; reason: string }[];
  failed: { tool: string; reason: string }[];
}

/** The calls to one server in one recording. */
export interface RecordedCalls {
  file: string;
  calls: {
    tool: string;
    arguments: unknown;
    /** JSON Pointers to the arguments that were masked. */
    masked: string[];
    /** Whether large numbers may have lost digits. */
    rounded?: boolean;
    location: Location;
  }[];
  /** The lines that end in the middle of a call. */
  cutOff: number[];
  /** Why the file is of no use. It then has no calls. */
  problem?: Pick<Finding, 'message' | 'remedy' | 'location'>;
}

/** Gives a fact, or nothing if it is absent. */
export type Collector<Fact> = () => Promise<Fact | undefined>;

/** The facts at hand. One that costs time or calls is given as its collector. */
export type FactSources = { [Name in FactName]?: Facts[Name] | Collector<Facts[Name]> };

/**
 * Collects when a rule first needs the fact, and never again. If that fails, the first rule says
 * why, and for the others the fact is absent.
 */
export function collectOnce<Fact>(collect: Collector<Fact>): Collector<Fact> {
  let collected: Promise<Fact | undefined> | undefined;
  return () => collected?.catch(() => undefined) ?? (collected = collect());
}
