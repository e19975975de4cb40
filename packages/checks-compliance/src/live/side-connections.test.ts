import { connect } from '@mcpward/client-probe';
import { McpwardError } from '@mcpward/model';
import { runRule } from '@mcpward/model/internal';
import { describe, expect, test } from 'vitest';
import { check, malformed, ofKind, ruleNamed, verdicts } from '../../test/check';
import { compliancePlugin } from '..';

describe.concurrent('a side probe', () => {
  test.for([
    ['exits-on-unknown-method', 'error compliance/unknown-method'],
    ['exits-on-broken-json', 'warning compliance/parse-error'],
    ['hangs-on-broken-json', 'warning compliance/parse-error'],
  ] as const)('makes %s one finding, and the run goes on', async ([fault, verdict]) => {
    const outcomes = await check(malformed(fault), { timeouts: { callMs: 4000 } });
    expect(verdicts(outcomes)).toEqual([verdict]);
    expect(ofKind(outcomes, 'fault')[0]?.message).toContain('stopped working after');
  });

  test('leaves no echo for the rules that watch', async () => {
    const server = malformed('wrong-parse-code', 'answers-notifications');
    expect(verdicts(await check(server))).toEqual([
      'error compliance/notification-response',
      'warning compliance/parse-error',
    ]);
  });

  test.for([
    [['made-up-parse-id'], []],
    [['logs-requests'], ['error compliance/clean-stdout']],
    [
      ['ignores-discovery', 'ignores-ping'],
      ['error compliance/ping', 'error compliance/unknown-method'],
    ],
  ])('on a server with %j finds only %j', async ([faults, expected]) => {
    expect(verdicts(await check(malformed(...faults)))).toEqual(expected);
  });

  test('is not blamed when every connection fails', async () => {
    const only = ['compliance/parse-error'];
    const outcomes = await check(malformed('exits-on-broken-json'), { transport: 'http', only });
    expect(verdicts(outcomes)).toEqual([
      expect.stringMatching(/^could not check.*every connection/),
    ]);
  });

  test('shares its connection, so a run starts the server five more times', async () => {
    const connection = await connect(malformed());
    const openAnother = connection.openAnother.bind(connection);
    let starts = 0;
    connection.openAnother = (options) => {
      starts += 1;
      return openAnother(options);
    };
    const input = { contract: await connection.capture(), connection, derived: new Map() };
    for (const rule of compliancePlugin.rules) await runRule(rule, input);
    await connection.close();
    expect(starts).toBe(5);
  });

  test('is skipped if the server runs only once at a time, but not if it is gone', async () => {
    const connection = await connect(malformed());
    connection.openAnother = () => Promise.reject(new McpwardError('The port is taken.'));
    const input = { contract: await connection.capture(), connection };
    const rule = ruleNamed('compliance/unknown-method');

    expect(await runRule(rule, input)).toMatchObject([
      { kind: 'skip', message: expect.stringContaining('The port is taken.') },
    ]);
    await connection.close();
    expect(await runRule(rule, input)).toMatchObject([{ kind: 'error' }]);
  });
});

test('a server that dies on an ordinary call could not be checked', async () => {
  const outcomes = await check(malformed('exits-on-call'), { only: ['errors/unknown-tool'] });
  expect(ofKind(outcomes, 'error')[0]?.message).toContain('exited with code 1');
});
