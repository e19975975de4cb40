import { driftClasses } from '@mcpward/classifier/internal/classes';
import type { Change, DriftClass, Result, Risk, Severity, Status } from '@mcpward/model';
import {
  driftSettings,
  type Config,
  type DriftSettings,
  type RuleLevel,
  type ServerSettings,
} from '../config/types';
import { ignoredBy } from './ignore';
import type { Observed } from './observed';

export interface Policy {
  config: Pick<Config, 'rules' | 'ignore'>;
  settingsOf: (server: string) => ServerSettings;
  /** As YYYY-MM-DD. */
  today: string;
}

const riskOrder: readonly Risk[] = ['low', 'medium', 'high'];

/** A `fail_on` list written for the original mcpward cannot name these, so no list turns them off. */
const alwaysListed: readonly DriftClass[] = ['identity_changed', 'feature_removed'];

/** What `uses` excuses on a tool that this consumer does not rely on. */
const callerBreaks: readonly DriftClass[] = [
  'breaking_schema_change',
  'breaking_output_shape_change',
  'tool_removed',
];

const statusOf: Record<Severity, Status> = { error: 'fail', warning: 'warn', info: 'pass' };

/**
 * The one place that decides what fails. Later steps override earlier ones: the defaults,
 * `checks.drift`, `rules`, `uses`, `ignore`. Gives nothing for a finding whose rule is off.
 */
export function judge(observed: Observed, policy: Policy): Result | undefined {
  const { kind, finding, server, change, newText } = observed;
  const result = { ...finding, family: familyOf(finding.id), server };
  // No setting turns "could not check" into a pass.
  if (kind !== 'fault') return { ...result, status: kind };

  const settings = policy.settingsOf(server);
  const drift = change && judgeChange(change.class, driftSettings(settings));
  let severity =
    levelOf(finding.id, settings) ??
    levelOf(finding.id, policy.config) ??
    drift?.severity ??
    finding.severity;
  if (severity === 'off') return undefined;
  if (severity === 'error' && change && breaksOnlyOthers(change, settings)) severity = 'warning';

  const judged = {
    ...result,
    severity,
    risk: drift?.risk,
    undecided: change?.undecided,
    changesBehavior: change?.changesBehavior,
    newText,
  };
  const entry = ignoredBy(observed, policy);
  if (entry)
    return { ...judged, status: 'skip', ignored: { reason: entry.reason, until: entry.until } };
  if (severity === 'info') return { ...judged, status: 'pass', note: true };
  return { ...judged, status: observed.unreviewed ? 'fail' : statusOf[severity] };
}

export function familyOf(id: string): string {
  return id.slice(0, id.lastIndexOf('/'));
}

export function levelOf(id: string, { rules = {} }: Policy['config']): RuleLevel | undefined {
  const setting = rules[id];
  return typeof setting === 'object' ? setting.severity : setting;
}

function judgeChange(
  driftClass: DriftClass,
  settings: DriftSettings,
): { risk: Risk; severity: Severity } {
  const risk = settings.severity?.[driftClass] ?? driftClasses[driftClass].risk;
  if (fails(driftClass, risk, settings.fail_on)) return { risk, severity: 'error' };
  return { risk, severity: risk === 'low' ? 'info' : 'warning' };
}

function fails(driftClass: DriftClass, risk: Risk, failOn: DriftSettings['fail_on']): boolean {
  if (failOn === undefined) return driftClasses[driftClass].fails;
  if (typeof failOn === 'string') return riskOrder.indexOf(risk) >= riskOrder.indexOf(failOn);
  if (driftClass === 'input_property_added' && failOn.includes('nonbreaking_schema_change'))
    return true;
  return failOn.includes(driftClass) || alwaysListed.includes(driftClass);
}

function breaksOnlyOthers(
  { class: driftClass, subject }: Change,
  { uses }: ServerSettings,
): boolean {
  const isUnused = uses !== undefined && subject.kind === 'tool' && !uses.includes(subject.name);
  return isUnused && callerBreaks.includes(driftClass);
}
