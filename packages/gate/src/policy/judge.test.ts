import type { DriftClass, Finding, Severity } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { describe, expect, it } from 'vitest';
import { changeFinding } from '../own-rules';
import type { DriftSettings, Policy } from '../settings';
import { decide } from './decide';

type Settings = Pick<Policy, 'rules' | 'ignore'> & {
  drift?: DriftSettings;
  uses?: string[];
  accepted?: string[];
};

function statusOf(finding: Finding, { drift, uses, accepted, ...rest }: Settings = {}) {
  const policy = { ...rest, checks: { drift }, servers: { files: { uses } } };
  const { results } = decide({ findings: [finding] }, { policy, accepted, today: '2027-01-15' });
  const result = results.find(({ id }) => id === finding.id);
  return result?.note ? 'note' : result?.status;
}

function change(driftClass: DriftClass) {
  const subject = { kind: 'tool', name: 'search' } as const;
  return changeFinding('files', { class: driftClass, subject, pointer: '', message: '' });
}

function finding(severity: Severity, kind: Finding['kind'] = 'fault') {
  const rule = { id: 'acme/rule', severity, summary: '', help: '' };
  return createFinding(kind, rule, 'files', { message: '' });
}

describe('policy on drift', () => {
  const removed = { id: 'drift/tool_removed', reason: 'Retired' };
  const raised = { 'drift/tool_removed': 'error' } as const;

  it.each<[DriftClass, Settings, string | undefined]>([
    ['tool_removed', {}, 'fail'],
    ['annotation_relaxed', {}, 'fail'],
    ['annotation_relaxed', { drift: { fail_on: ['tool_removed'] } }, 'warn'],
    ['annotation_relaxed', { uses: ['other'] }, 'fail'],
    ['idempotency_changed', {}, 'warn'],
    ['tool_added', {}, 'note'],
    ['tool_removed', { drift: { fail_on: 'medium' } }, 'note'],
    ['idempotency_changed', { drift: { fail_on: 'medium' } }, 'fail'],
    ['tool_added', { drift: { fail_on: 'high', severity: { tool_added: 'high' } } }, 'fail'],
    ['description_changed', { drift: { fail_on: ['tool_removed'] } }, 'warn'],
    ['input_property_added', { drift: { fail_on: ['nonbreaking_schema_change'] } }, 'fail'],
    ['identity_changed', { drift: { fail_on: [] } }, 'fail'],
    ['implementation_changed', { drift: { fail_on: [] } }, 'fail'],
    ['dependency_changed', { drift: { fail_on: [] } }, 'warn'],
    ['dependency_changed', { drift: { fail_on: ['dependency_changed'] } }, 'fail'],
    ['tool_removed', { accepted: ['files'] }, 'note'],
    ['tool_removed', { accepted: ['crm'] }, 'fail'],
    ['feature_removed', { drift: { fail_on: [] } }, 'fail'],
    ['feature_removed', { rules: { 'drift/feature_removed': 'warning' } }, 'warn'],
    ['tool_removed', { drift: { fail_on: [] }, rules: raised }, 'fail'],
    ['tool_removed', { rules: { 'drift/tool_removed': 'off' } }, undefined],
    ['tool_removed', { rules: raised, uses: ['other'] }, 'warn'],
    ['breaking_schema_change', { uses: ['search'] }, 'fail'],
    ['description_changed', { uses: ['other'] }, 'fail'],
    ['annotation_changed', { uses: ['other'] }, 'fail'],
    ['tool_removed', { rules: raised, uses: ['search'], ignore: [removed] }, 'skip'],
    ['tool_removed', { ignore: [{ ...removed, id: 'drift/*', subject: 's*h' }] }, 'skip'],
    ['tool_removed', { ignore: [{ ...removed, subject: 'sear' }] }, 'fail'],
    ['tool_removed', { ignore: [{ ...removed, subject: 'sea*arch' }] }, 'fail'],
    ['tool_removed', { ignore: [{ ...removed, server: 'crm' }] }, 'fail'],
    ['tool_removed', { ignore: [{ ...removed, until: '2027-01-15' }] }, 'skip'],
    ['tool_removed', { ignore: [{ ...removed, until: '2027-01-14' }] }, 'fail'],
  ])('%s under %j is %s', (driftClass, settings, status) => {
    expect(statusOf(change(driftClass), settings)).toBe(status);
  });
});

describe('policy on findings', () => {
  it('fails even a warning in text that nobody has reviewed', () => {
    const unreviewed = { ...finding('warning'), unreviewed: true } as const;
    expect(statusOf(finding('warning'))).toBe('warn');
    expect(statusOf(unreviewed)).toBe('fail');
    expect(statusOf(unreviewed, { rules: { 'acme/rule': 'info' } })).toBe('note');
  });

  it('leaves a fault as a warning once it is accepted', () => {
    expect(statusOf(finding('error'), { accepted: ['files'] })).toBe('warn');
  });

  it('never excuses what could not be checked', () => {
    const lenient: Settings = {
      accepted: ['files'],
      rules: { 'acme/rule': 'info' },
      ignore: [{ id: '*', reason: 'r' }],
    };
    expect(statusOf(finding('error', 'error'), lenient)).toBe('error');
  });
});
