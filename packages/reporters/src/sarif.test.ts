import { expect, it } from 'vitest';
import { crashed, mixed, narrowed, passed, report, result } from '../test/reports';
import { formatSarif } from './sarif';

const runOf = (input, options) => JSON.parse(formatSarif(input, options)).runs[0];
const fingerprints = (...results) =>
  runOf(report(results)).results.map(
    ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
  );

it('leaves out passes and skips, and describes the rule of every other result', () => {
  const { results, tool } = runOf(mixed);
  expect(results.map(({ level }) => level).join()).toBe(
    `${'error,'.repeat(6)}${'warning,'.repeat(3)}note`,
  );
  expect(tool.driver.rules.map(({ id }) => id)).toEqual([
    ...new Set(results.map(({ ruleId }) => ruleId)),
  ]);
});

it('gives a security rule its help, severity and OWASP tag', () => {
  const { rules } = runOf(mixed).tool.driver;
  expect(rules.find(({ id }) => id === 'security-injection-pattern')).toMatchObject({
    help: { text: mixed.rules[0].help },
    properties: {
      'security-severity': '8.0',
      tags: ['mcp', 'security', 'external/owasp/MCP03:2025'],
    },
  });
  expect(rules.find(({ id }) => id === 'latency-tool').properties).toEqual({
    tags: ['mcp', 'latency'],
  });
});

it.each([
  [{ file: 'my config\\a#1.lock.json', line: 40 }, 'my%20config/a%231.lock.json', 40],
  [undefined, 'package.json', 1],
])('always has a place (%#)', (location, uri, startLine) => {
  const { results } = runOf(report([{ ...narrowed, location }]), { fallbackFile: 'package.json' });
  expect(results[0].locations).toMatchObject([
    { physicalLocation: { artifactLocation: { uri }, region: { startLine } } },
  ]);
});

it('has fingerprints that are distinct, and that outlast moved lines and new wording', () => {
  const moved = {
    ...narrowed,
    message: 'Other words.',
    location: { file: 'mcpward.lock.json', line: 90 },
  };
  expect(fingerprints(moved)).toEqual(fingerprints(narrowed));
  expect(new Set(fingerprints(narrowed, narrowed, { ...narrowed, server: 'other' })).size).toBe(3);
});

it('makes up no file', () => {
  expect(runOf(report([crashed])).results[0]).not.toHaveProperty('locations');
});

it('keeps the run of the other servers usable when one could not be checked', () => {
  expect(runOf(report([narrowed, crashed]))).toMatchObject({
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: [{ level: 'error' }] }],
    results: [{ ruleId: 'compliance-handshake', level: 'error' }, { level: 'error' }],
  });
});

it('calls a run unsuccessful if no other server was checked', () => {
  expect(runOf(report([narrowed])).invocations[0].executionSuccessful).toBe(true);
  expect(runOf(report([{ ...passed, server: 'crm' }, crashed])).invocations).toMatchObject([
    { executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] },
  ]);
});

it.each(['shard-1', 'shard-1/'])('writes the category %s as GitHub reads it', (category) => {
  expect(runOf(mixed, { category }).automationDetails).toEqual({ id: 'shard-1/' });
});

it("keeps the riskiest results when past GitHub's limit, and says so", () => {
  const warnings = Array.from({ length: 25_001 }, (_, index) =>
    result('schema/tool-name', `t${index}`, { status: 'warn' }),
  );
  const { results, invocations } = runOf(report([...warnings, narrowed]));
  expect(results).toHaveLength(25_000);
  expect(results[0].level).toBe('error');
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('2 results');
});
