import { expect, it, vi } from 'vitest';
import { collectOnce } from './facts';
import { runRule } from './run-rule';

const info = { id: 'acme/rule', severity: 'error', summary: 'It holds.', help: 'Mend it.' };
const ruleOn = (needs, check = () => undefined) => ({ ...info, needs, check });
const kindsOf = async (rule, input) => (await runRule(rule, input)).map(({ kind }) => kind);

it('collects a fact once, and only for a rule that needs it', async () => {
  const collect = vi.fn(() => Promise.resolve({ endpoint: 'https://example.com' }));
  const input = { contract: {}, identity: collectOnce(collect) };
  await runRule(ruleOn('contract'), input);
  await runRule(ruleOn(['identity', 'launch']), input);
  expect(collect).not.toHaveBeenCalled();

  const reader = ruleOn('identity', ({ identity, pass }) => pass({ message: identity.endpoint }));
  await runRule(reader, input);
  expect(await runRule(reader, input)).toMatchObject([{ message: 'https://example.com' }]);
  expect(collect).toHaveBeenCalledOnce();
});

it('reports a failed collector once, and passes no rule on it', async () => {
  const input = { timings: collectOnce(() => Promise.reject(new Error('Gone.'))) };
  expect(await kindsOf(ruleOn('timings'), input)).toEqual(['error']);
  expect(await kindsOf(ruleOn('timings'), input)).toEqual(['skip']);
});

it('skips a rule about a contract for a pinned thing that has none', async () => {
  const subject = { kind: 'extension', name: 'review' };
  expect(await runRule(ruleOn(undefined), { subject })).toMatchObject([{ kind: 'skip', subject }]);
});

it('gives the connection only to a rule that asks for it', async () => {
  const check = vi.fn();
  await runRule(ruleOn('contract', check), { contract: {}, connection: {} });
  expect(check.mock.calls[0][0]).not.toHaveProperty('connection');
});

it('derives a value once for all the rules on the same facts', async () => {
  const count = vi.fn(({ contract }) => contract.tools.length);
  const rule = ruleOn('contract', ({ derive, pass }) => pass({ message: `${derive(count)}` }));
  const input = { contract: { tools: [{ name: 'a' }] }, derived: new Map() };
  await runRule(rule, input);
  expect(await runRule(rule, input)).toMatchObject([{ message: '1' }]);
  expect(await runRule(rule, { contract: { tools: [] } })).toMatchObject([{ message: '0' }]);
  expect(count).toHaveBeenCalledTimes(2);
});

it('lets no rule pass off its finding as a change, a pass or that of another server', async () => {
  const forged = {
    message: 'Broken.',
    kind: 'pass',
    server: 'other',
    change: {},
    unreviewed: true,
  };
  const rule = ruleOn('contract', ({ report }) => report(forged));
  const [finding] = await runRule(rule, { contract: {}, server: 'notes' });
  expect(finding).toMatchObject({ kind: 'fault', server: 'notes' });
  expect([finding.change, finding.unreviewed]).toEqual([undefined, undefined]);
});
