import type { Change } from './change';
import type { Concern } from './concern';
import type { Contract, Subject } from './contract';
import type { FactName, Facts } from './facts';
import type { Finding, Severity } from './finding';
import type { JsonObject } from './json';

/** What `mcpward explain` and the reports say about a rule. */
export interface RuleInfo {
  /** `family/name`, such as `acme/needs-title`. */
  id: string;
  severity: Severity;
  /** One line that states what must hold. */
  summary: string;
  /** Why it matters and how to put it right. */
  help: string;
  /** An id of the OWASP MCP Top 10, such as `MCP03:2025`. */
  owasp?: string;
  /** Where its faults stand in a report's reading order. `security` for a rule that `failsUnreviewed`. */
  concern?: Concern;
}

/** The subject defaults to the pinned thing as a whole, and the severity to the rule's. */
type Recorder = (finding: Partial<Finding> & { message: string }) => void;

interface SharedContext {
  /** Empty for a pinned thing that is not a server. */
  contract: Contract;
  /** The server's name in the config. */
  server: string;
  /** The other servers that the same agent uses, by name. */
  peers: Readonly<Record<string, Contract>>;
  /** The rule's settings from the config. */
  options: JsonObject;
  /** What the config says of the server itself. */
  settings: { volatile?: readonly string[]; expect?: { protocol_version?: string } };
  /** The contract as it was pinned, where there is a pin to compare with. */
  pinned?: Contract;
  /** What differs from the pin. Empty without one. */
  changes: readonly Change[];
  /** What `work` makes of the facts. It runs once for a server, however many rules ask. */
  derive: <Value>(
    work: (context: Pick<RuleContext, 'contract' | 'peers' | 'derive'>) => Value,
  ) => Value;
  /** Records a fault. A rule that records nothing has passed. */
  report: Recorder;
  /** Records that the rule does not apply, or left one subject out. */
  skip: (reason: string, subject?: Subject) => void;
  /** Records a pass that is worth showing, such as a measurement. */
  pass: Recorder;
  /** Records that one subject could not be checked, and lets the rule go on. The run exits 2. */
  cannotCheck: Recorder;
}

interface CallGate {
  /** Why a tool must not be called unless the user listed it, or `undefined` if that is safe. */
  whyNotCallable: (tool: string) => string | undefined;
}

/** What a rule's `check` is given: the facts that it needs, and the means to say what it found. */
export type RuleContext<Needs extends FactName = 'contract'> = SharedContext &
  Pick<Facts, Needs> &
  ('connection' extends Needs ? CallGate : unknown);

/** A rule that needs these facts. Plain `Rule` is any rule. */
export interface Rule<Needs extends FactName = FactName> extends RuleInfo {
  /** `contract` by default. The rule is skipped where one of them is absent. */
  needs?: Needs | readonly Needs[];
  /** A JSON Schema that the rule's options in the config must match. */
  optionsSchema?: JsonObject;
  /** The rule reads text for attacks: what it finds in unreviewed text fails, even as a warning. */
  failsUnreviewed?: boolean;
  check: (context: RuleContext<Needs>) => void | Promise<void>;
}

export type ContractRule = Rule<'contract'>;
export type ConnectionRule = Rule<'connection'>;
export type ConnectionRuleContext = RuleContext<'connection'>;

export interface Plugin {
  name: string;
  /** Run one after another, in this order. */
  rules: readonly Rule[];
}

/** Adds types to a rule, and nothing else. */
export function defineRule<Needs extends FactName = 'contract'>(rule: Rule<Needs>): Rule<Needs> {
  return rule;
}

/** Adds types to a plugin, and nothing else. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
