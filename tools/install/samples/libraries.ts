// A user's program, compiled against the libraries' tarballs.
import assert from 'node:assert/strict';
import { canonicalizeContract, digestContract } from '@mcpward/canonicalize';
import { compliancePlugin } from '@mcpward/checks-compliance';
import { scanContract, scanText } from '@mcpward/checks-poisoning';
import { diffContracts } from '@mcpward/classifier';
import { captureContract } from '@mcpward/client-probe';
import { review } from '@mcpward/gate';
import { startGuard } from '@mcpward/guard';
import { readLockfile } from '@mcpward/lockfile';
import { defineRule, McpwardError, type Change, type Contract, type Finding } from '@mcpward/model';
import { findingsOf } from '@mcpward/model/testing';
import { formatJson } from '@mcpward/reporters';
import { checkInclusion } from '@mcpward/schema';
import { runSuites } from '@mcpward/suites';

const before: Contract = { tools: [{ name: 'read', description: 'Reads a note.' }] };
const after: Contract = { tools: [{ name: 'read', description: 'Reads a\u202e note.' }] };

const changes: Change[] = diffContracts(before, after);
assert.equal(changes[0]?.class, 'description_changed');
const findings: Finding[] = scanContract(after);
assert.equal(findings[0]?.id, 'security/hidden-unicode');
assert.equal(scanText('A\u202e note.', { role: 'skill' })[0]?.id, 'security/hidden-unicode');
assert.equal((await review(before, after)).passed, false);
assert.equal(digestContract(canonicalizeContract(before)), digestContract(before));
assert.equal(checkInclusion({ type: 'integer' }, { type: 'number' }).verdict, 'included');

// The libraries share one copy of the model, so one class catches all their errors.
await assert.rejects(readLockfile('absent.lock.json'), McpwardError);
await assert.rejects(captureContract({ command: './absent' }), McpwardError);

// A plugin written in TypeScript can publish its own declarations.
const info = { id: 'acme/rule', severity: 'info', summary: '', help: '' } as const;
export const contractRule = defineRule({ ...info, check: ({ skip }) => skip('Unwritten.') });
export const connectionRule = defineRule({
  ...info,
  needs: 'connection',
  check: ({ connection, skip }) => skip(connection.transport),
});

/** Each line would compile if a declaration had decayed to `any`. */
export const mistakes = [
  // @ts-expect-error: a contract is an object.
  (): unknown => digestContract(1),
  // @ts-expect-error: a change has no severity.
  (): unknown => diffContracts(before, after)[0]?.severity,
  // @ts-expect-error: peers are contracts.
  (): unknown => scanContract(after, { peers: { other: 1 } }),
  // @ts-expect-error: no such role.
  (): unknown => scanText('', { role: 'poem' }),
  // @ts-expect-error: a policy is plain data.
  (): unknown => review(before, after, { policy: 'strict' }),
  // @ts-expect-error: no such dialect.
  (): unknown => checkInclusion({}, {}, { dialect: 'draft-00' }),
  // @ts-expect-error: a plugin is not a rule.
  (): unknown => findingsOf(compliancePlugin, after),
  // @ts-expect-error: a contract is not a report.
  (): unknown => formatJson(after),
  // @ts-expect-error: a contract is not a connection.
  (): unknown => runSuites(after, []),
  // @ts-expect-error: the pinned contract and the judge are missing.
  (): unknown => startGuard({ target: { command: 'node' } }),
];
