import { describe, expect, test } from 'vitest';
import { check, malformed, ofKind, verdicts } from '../test/check';
import { contractCases, legacy, liveCases, stateless } from '../test/red-cases';
import { compliancePlugin } from '.';
import { watchingRules } from './rules/compliance';

/** Every transport and every revision of a case at least once, without trying each pair. */
const runs = [...contractCases, ...liveCases].flatMap(([id, fault, severity, setting = {}]) => {
  const { revisions = [legacy, stateless], transports = ['stdio', 'http'], ...options } = setting;
  return Array.from({ length: Math.max(revisions.length, transports.length) }, (_, index) => ({
    id,
    fault,
    severity,
    revision: revisions[index % revisions.length]!,
    transport: transports[index % transports.length]!,
    options,
  }));
});

test('every rule has a red case', () => {
  // One is only a note, which its own test looks for.
  const ids = compliancePlugin.rules
    .map(({ id }) => id)
    .filter((id) => id !== 'portability/other-clients');
  expect([...new Set(runs.map(({ id }) => id))].sort()).toEqual(ids.sort());
});

describe.concurrent('the malformed server', () => {
  test.for(runs)('turns $id red with $fault over $transport in $revision', async (run) => {
    const { id, fault, severity, revision, transport, options } = run;
    const token = options.token ? ['--token', options.token] : [];
    const server = malformed('--revisions', revision, ...token, ...(fault ? [fault] : []));
    // A rule that only watches needs calls to watch.
    const watches = watchingRules.some((rule) => rule.id === id);
    const only = watches ? ['errors/unknown-tool', 'errors/invalid-params', id] : [id];

    const outcomes = await check(server, { ...options, transport, only });

    // Strict mode has the same complaint about the server's other tools.
    const found = options.options?.targets ? [...new Set(verdicts(outcomes))] : verdicts(outcomes);
    expect(found).toEqual([`${severity} ${id}`]);
    // These rest on something else than the core specification.
    if (/^portability\/|expected|app-view/.test(id)) return;
    const { url } = ofKind(outcomes, 'fault')[0]!.specification!;
    expect(url).toMatch(/^https:\/\/modelcontextprotocol.io\/specification\/20\d\d-\d\d-\d\d\/\w/);
  });
});
