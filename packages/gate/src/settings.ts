import {
  asObject,
  isObject,
  type DriftClass,
  type FlowRole,
  type JsonObject,
  type Location,
  type Risk,
  type Severity,
} from '@mcpward/model';
import { matchesGlob } from '@mcpward/model/internal';
import { serverOfPin } from './client-pins';

/** The members of `mcpward.yaml` that bear on a verdict. A whole config will do. */
export interface Policy extends Pick<Settings, 'checks' | 'rules' | 'expect'> {
  ignore?: readonly IgnoreEntry[];
  /** The settings of the one server, whose name is `default`. */
  server?: Settings;
  servers?: Readonly<Record<string, Settings>>;
}

/** What applies to one server. */
export interface Settings {
  /** By family: `false`, or the options of its rules. */
  checks?: { drift?: boolean | DriftSettings } | Readonly<Record<string, boolean | object>>;
  rules?: Readonly<Record<string, RuleLevel | { severity?: RuleLevel; options?: JsonObject }>>;
  expect?: { protocol_version?: string };
  uses?: readonly string[];
  volatile?: readonly string[];
  /** Globs of the tools that a guard serves. */
  allow?: readonly string[];
  deny?: readonly string[];
  /** By tool or glob: its parts in a leak, in place of the guess. */
  labels?: Readonly<Record<string, readonly FlowRole[]>>;
}

export interface DriftSettings {
  fail_on?: Risk | readonly DriftClass[];
  severity?: Partial<Record<DriftClass, Risk>>;
}

export type RuleLevel = Severity | 'off';

export interface IgnoreEntry {
  id: string;
  server?: string;
  subject?: string;
  reason: string;
  /** Its last day, as YYYY-MM-DD. */
  until?: string;
}

/** Finds a member of the policy in the file that it was read from. */
export type Locate = (path: readonly (string | number)[]) => Location | undefined;

/** A server's own settings over the top-level ones. */
export function settingsOf(policy: Policy, name: string): Settings {
  const { settings } = ownSettings(policy, name);
  const { checks, rules, expect, uses, volatile, allow, deny, labels } = settings;
  return {
    checks: overlay(policy.checks, checks),
    rules: overlay(inLongForm(policy.rules), inLongForm(rules)),
    expect: overlay(policy.expect, expect),
    uses,
    volatile,
    allow,
    deny,
    labels,
  };
}

export function ownSettings(
  { server, servers = {} }: Policy,
  pin: string,
): { settings: Settings; path: string[] } {
  const name = Object.hasOwn(servers, pin) ? pin : serverOfPin(pin);
  if (server && name === 'default') return { settings: server, path: ['server'] };
  return { settings: servers[name] ?? {}, path: ['servers', name] };
}

/** So that a server's level keeps the top-level options, and its options the level. */
function inLongForm(rules: Settings['rules'] = {}): Settings['rules'] {
  return Object.fromEntries(
    Object.entries(rules).map(([id, setting]) => [
      id,
      typeof setting === 'string' ? { severity: setting } : setting,
    ]),
  );
}

/** Maps are merged key by key; a list or a single value replaces the one beneath. */
export function overlay<Value>(beneath: Value, above: Value): Value {
  if (!isObject(beneath) || !isObject(above)) return above ?? beneath;
  const merged: JsonObject = { ...beneath, ...above };
  for (const key of Object.keys(above)) merged[key] = overlay(beneath[key], above[key]);
  return merged as Value;
}

export function familyOf(id: string): string {
  return id.slice(0, id.lastIndexOf('/'));
}

export function levelOf(id: string, { rules }: Settings): RuleLevel | undefined {
  const setting = rules?.[id];
  return typeof setting === 'object' ? setting.severity : setting;
}

export function isOn(id: string, settings: Settings): boolean {
  const family = asObject(settings.checks)[familyOf(id)];
  return levelOf(id, settings) !== 'off' && family !== false && asObject(family).enabled !== false;
}

/** A rule's own options, over those of its family under `checks`. */
export function optionsOf(id: string, { checks, rules }: Settings): JsonObject {
  return {
    ...asObject(asObject(checks)[familyOf(id)]),
    ...asObject(asObject(rules?.[id]).options),
  };
}

export function driftSettings({ checks }: Settings): DriftSettings {
  return asObject(checks?.drift);
}

export type Access = Pick<Settings, 'allow' | 'deny'>;

/** With `allow`, only what it matches is served. `deny` wins over it. */
export function isDenied(tool: string, { allow = ['*'], deny = [] }: Access): boolean {
  const isIn = (globs: readonly string[]): boolean => globs.some((glob) => matchesGlob(glob, tool));
  return isIn(deny) || !isIn(allow);
}
