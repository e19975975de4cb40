import type { LaunchSettings } from '@mcpward/clients';
import type { DriftClass, JsonObject, Risk, Severity } from '@mcpward/model';
import type { Suite } from '@mcpward/suites';

/** `mcpward.yaml` as written, once it has passed `schema.ts`. No variable is expanded yet. */
export interface Config extends SharedSettings {
  server?: ServerSettings;
  servers?: Record<string, ServerSettings>;
  import?: string[];
  plugins?: string[];
  ignore?: IgnoreEntry[];
}

/** Settings that a server takes from the top level unless it has its own. */
export interface SharedSettings {
  checks?: Checks;
  rules?: Record<string, RuleLevel | { severity?: RuleLevel; options?: JsonObject }>;
  expect?: { protocol_version?: string };
  timeouts?: { connect_ms?: number; call_ms?: number; run_ms?: number; settle_ms?: number };
  client?: { name?: string; protocol?: string; capabilities?: JsonObject };
  /** Suites, and the paths of files that hold more. */
  suites?: (string | Suite)[];
}

export type { LaunchSettings };

export interface ServerSettings extends LaunchSettings, SharedSettings {
  pin?: string[];
  uses?: string[];
  volatile?: string[];
  calls?: string[];
}

interface Checks {
  compliance?: boolean;
  schema?: boolean;
  security?: boolean;
  identity?: boolean;
  errors?: boolean | JsonObject;
  portability?: boolean | JsonObject;
  collision?: boolean | JsonObject;
  latency?: boolean | JsonObject;
  drift?: boolean | DriftSettings;
}

export interface DriftSettings {
  baseline?: string;
  fail_on?: Risk | DriftClass[];
  severity?: Partial<Record<DriftClass, Risk>>;
  full_text?: boolean;
  output?: JsonObject;
}

export type RuleLevel = Severity | 'off';

export interface IgnoreEntry {
  id: string;
  server?: string;
  subject?: string;
  reason: string;
  until?: string;
}

export function driftSettings({ checks }: SharedSettings): DriftSettings {
  return typeof checks?.drift === 'object' ? checks.drift : {};
}
