import { describe, expect, it } from 'vitest';
import { McpwardError } from './error';
import { readOnlyGate, runRule } from './run-rule';

const info = { id: 'acme/rule', severity: 'warning', summary: 'It holds.', help: 'Mend it.' };
const contract = { serverInfo: { name: 'notes' } };
const findingsBy = (check, more = {}) => runRule({ ...info, check, ...more }, { contract });

describe('runRule', () => {
  it('takes silence for a pass', async () => {
    expect(await findingsBy(() => undefined)).toMatchObject([
      { kind: 'pass', message: 'It holds.', severity: 'info' },
    ]);
  });

  it('completes a finding from the rule and the server', async () => {
    const owasp = 'MCP03:2025';
    const check = ({ report }) => report({ id: 'security/other', message: 'Broken.' });
    const subject = { kind: 'server', name: 'notes' };
    expect(await findingsBy(check, { owasp })).toEqual([
      {
        kind: 'fault',
        server: 'default',
        id: 'acme/rule',
        severity: 'warning',
        message: 'Broken.',
        subject,
        pointer: '',
        owasp,
      },
    ]);
  });

  it('keeps what was found before a throw, and names the rule', async () => {
    const findings = await findingsBy(async ({ report }) => {
      report({ message: 'Broken.' });
      await Promise.reject(new McpwardError('No answer.', { remedy: 'Wait longer.' }));
    });
    expect(findings).toMatchObject([
      { kind: 'fault' },
      {
        kind: 'error',
        message: 'Rule acme/rule could not finish: No answer.',
        remedy: 'Wait longer.',
      },
    ]);
  });

  it('skips a rule that needs a connection when there is none', async () => {
    const findings = await findingsBy(() => expect.unreachable(), { needs: 'connection' });
    expect(findings).toMatchObject([{ kind: 'skip' }]);
  });

  it.each([
    ['Broken.', '"message"'],
    [{ message: 'Broken.', subject: 'search' }, '"subject"'],
    [{ message: 'Broken.', subject: { kind: 'tools', name: 'search' } }, '"subject"'],
    [{ message: 'Broken.', pointer: 'title' }, '"pointer"'],
    [{ message: 'Broken.', location: 'notes.md' }, '"location"'],
    [{ message: 'Broken.', location: { file: 'notes.md', line: 0 } }, '"location"'],
    [{ message: 'Broken.', severity: 'warn' }, '"severity"'],
  ])('says what is wrong with report(%j)', async (given, cause) => {
    expect(await findingsBy(({ report }) => report(given))).toMatchObject([
      { kind: 'error', message: expect.stringContaining(cause) },
    ]);
  });
});

describe('readOnlyGate', () => {
  const reader = { name: 'read', annotations: { readOnlyHint: true } };

  it('lets a read-only tool be called', () => {
    expect(readOnlyGate({ tools: [reader] })('read')).toBeUndefined();
  });

  it.each([
    ['is not listed', []],
    ['has no hint', [{ name: 'read' }]],
    ['has a hint that is no boolean', [{ name: 'read', annotations: { readOnlyHint: 'true' } }]],
    ['runs only as a task', [{ ...reader, execution: { taskSupport: 'required' } }]],
    ['has a writing twin before it', [{ name: 'read' }, reader]],
    ['has a writing twin after it', [reader, { name: 'read' }]],
  ])('refuses a tool that %s', (_case, tools) => {
    expect(readOnlyGate({ tools })('read')).toBeTypeOf('string');
  });
});
