import { driftClasses } from '@mcpward/classifier';
import type { Change, DriftClass, Finding, Result, Risk, Severity, Status } from '@mcpward/model';
import {
  driftSettings,
  familyOf,
  levelOf,
  type DriftSettings,
  type IgnoreEntry,
  type Settings,
} from '../settings';
import { covers } from './ignore';

/** All that bears on the findings of one dependency. */
export interface Terms extends Settings {
  /** The entries that have not expired. */
  ignore: readonly IgnoreEntry[];
  /** Whether it is being pinned as it is now. */
  isAccepted: boolean;
}

const riskOrder: readonly Risk[] = ['low', 'medium', 'high'];

const statusOf: Record<Severity, Status> = { error: 'fail', warning: 'warn', info: 'pass' };

/**
 * The one place that decides what fails. Later steps override earlier ones: the defaults,
 * `checks.drift`, `rules`, `uses`, acceptance, `ignore`. Gives nothing for a finding whose rule is off.
 */
export function judge(finding: Finding, terms: Terms): Result | undefined {
  const { kind, change, unreviewed, ...details } = finding;
  const result = { ...details, family: familyOf(finding.id) };
  // No setting turns "could not check" into a pass.
  if (kind !== 'fault') return { ...result, status: kind };

  const drift = change && judgeChange(change.class, driftSettings(terms));
  let severity = levelOf(finding.id, terms) ?? drift?.severity ?? finding.severity;
  if (severity === 'off') return undefined;
  if (severity === 'error' && change && breaksOnlyOthers(change, terms)) severity = 'warning';

  const { undecided, changesBehavior } = change ?? {};
  const judged = { ...result, severity, risk: drift?.risk, undecided, changesBehavior };
  const entry = terms.ignore.find((candidate) => covers(candidate, finding));
  if (entry)
    return { ...judged, status: 'skip', ignored: { reason: entry.reason, until: entry.until } };
  if (severity === 'info' || (terms.isAccepted && change))
    return { ...judged, status: 'pass', note: true };
  // An accepted change is over, but an accepted fault is still there.
  if (terms.isAccepted) return { ...judged, status: 'warn' };
  return { ...judged, status: unreviewed ? 'fail' : statusOf[severity] };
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
  const { fails, beyondContract, alwaysListed, listedWith = driftClass } = driftClasses[driftClass];
  if (failOn === undefined) return fails;
  if (typeof failOn === 'string') return riskOrder.indexOf(risk) >= riskOrder.indexOf(failOn);
  if (alwaysListed ?? (failOn.includes(driftClass) || failOn.includes(listedWith))) return true;
  return beyondContract === true && fails;
}

function breaksOnlyOthers({ class: driftClass, subject }: Change, { uses }: Settings): boolean {
  const isUnused = uses !== undefined && subject.kind === 'tool' && !uses.includes(subject.name);
  return isUnused && driftClasses[driftClass].breaksCallers === true;
}
