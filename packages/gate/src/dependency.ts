import type {
  FactName,
  Finding,
  JsonObject,
  Outline,
  Rule,
  RuleInfo,
  Subject,
} from '@mcpward/model';
import type { RuleInput } from '@mcpward/model/internal';
import type { Settings } from './settings';

/**
 * Something that an agent depends on, and that a lockfile can pin. Detection and policy know no more
 * of it than this. Each kind has a folder that builds these, as `server/` does.
 */
export interface Dependency {
  name: string;
  /** What rules can read of it now. A rule that needs more is not run. */
  facts: Pick<RuleInput, FactName>;
  /** What a finding is about, if its rule does not say. By default, the server of the contract. */
  subject?: Subject;
  /** Absent if there is no pin. */
  compare?: (settings: Settings) => Promise<Comparison>;
  /** Loads the rules for its kind, once there is something new to read. By default, those for a server. */
  builtInRules?: () => Promise<readonly Rule[]>;
  /** Masks the secrets that a rule has quoted from its facts. */
  redact?: (finding: Finding) => Finding;
  /** Also report the findings that the pin already had. */
  inFull?: boolean;
  /** Whether a fault is only an effect of how the facts were stored. */
  isSpurious?: (finding: Finding) => boolean;
  /** Replaces the variables in a rule's options. */
  expand?: (options: JsonObject) => JsonObject;
  /** Runs its rules, with a signal that aborts once they have had their time. */
  inTime?: <Value>(task: (signal?: AbortSignal) => Promise<Value>) => Promise<Value>;
}

/** A dependency against its pin. */
export interface Comparison {
  /** The changes, or a pass if there is none, and what could not be compared. */
  findings: Finding[];
  /** The facts as they were pinned. What a rule finds in these is not news. */
  pinned: Dependency['facts'];
  /** Whether rules would read the same on both sides. */
  isSame: boolean;
  /** Whether a finding lies in text that the pin has nowhere. */
  isInNewText?: (finding: Finding) => boolean;
  /** JSON that tells both sides from any others, for the review id. */
  fingerprint: () => unknown;
  /** Its row in a report's overview. Asked for only if some dependency has news. */
  outline?: () => Outline;
}

/** All that detection hands to policy. */
export interface Evidence {
  findings: readonly Finding[];
  /** The rules that ran. */
  rules?: readonly RuleInfo[];
  news?: readonly News[];
}

/** What accepting one dependency would accept. */
export interface News extends Pick<Comparison, 'fingerprint' | 'outline'> {
  name: string;
  /** Its changes, and the faults that its pin did not have. They are among the evidence's findings. */
  findings: readonly Finding[];
}
