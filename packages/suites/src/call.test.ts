import { fixtureServer, listen } from '@mcpward/fixtures/servers';
import { connect } from '@mcpward/client-probe';
import { describe, expect, it, onTestFinished } from 'vitest';
import { open, protocolError, runFamily, serve, text } from '../test/server';
import { callTool } from './call';

const deferring = fixtureServer('deferring.js');
const says = (value) => ({ jsonpath: { '$.content[0].text': value } });

/** The worst outcome of each case, by its name. */
async function outcomesOf(connection, cases) {
  const named = Object.entries(cases).map(([name, [testCase]]) => ({ name, ...testCase }));
  const findings = await runFamily('behavioral', connection, { suites: [{ cases: named }] });
  const own = findings.filter((finding) => finding.case);
  return Object.fromEntries(
    own.map(({ case: name, kind, message }) => [name, `${kind}: ${message}`]),
  );
}

async function expectOutcomes(connection, cases) {
  const expected = Object.entries(cases).map(([name, [, outcome]]) => [
    name,
    expect.stringMatching(outcome),
  ]);
  expect(await outcomesOf(connection, cases)).toEqual(Object.fromEntries(expected));
}

const elicitation = { name: 'Ada', city: 'Oslo' };

describe('a case is followed to its end', () => {
  it.for(['stdio', 'http'])('over %s, on SDK 2.x', async (transport) => {
    const served = transport === 'http' ? await listen(deferring) : undefined;
    if (served) onTestFinished(served.close);
    await expectOutcomes(await open(served ? { url: served.url } : deferring), {
      'state alone': [{ tool: 'later', expect: says('ready') }, /^pass/],
      'a form': [
        { tool: 'greet', answers: { elicitation }, expect: says('{"name":"Ada"}') },
        /^pass/,
      ],
      'a cancelled form': [
        { tool: 'greet', answers: { elicitation: 'cancel' }, expect: says('"cancel"') },
        /^pass/,
      ],
      'sampling and roots': [
        {
          tool: 'survey',
          answers: { sampling: 'Rain', roots: ['file:///a'] },
          expect: says('Rain in file:///a'),
        },
        /^pass/,
      ],
      'no answers': [{ tool: 'greet' }, /^error.*-32021.*capability elicitation/],
      'no answers, which is no refusal': [{ tool: 'greet', expect: { rejected: true } }, /^error/],
      'no answers, as expected': [
        { tool: 'greet', expect: { protocol_error_code: -32021 } },
        /^pass/,
      ],
      'endless questions': [{ tool: 'nag', answers: { elicitation } }, /^fault.*after 10 retries/],
      'a task': [{ tool: 'build', expect: says('built') }, /^pass/],
      'a task with another result': [{ tool: 'build', expect: says('other') }, /^fault/],
      'a tool error in a task': [{ tool: 'break' }, /^fault.*a tool error/],
      'a failed task': [{ tool: 'crash', expect: { protocol_error_code: -32603 } }, /^pass/],
      'a cancelled task': [{ tool: 'quit', expect: { rejected: true } }, /^error.*cancelled/],
      'forms in a task': [
        {
          tool: 'interview',
          answers: { elicitation },
          expect: says('[{"name":"Ada"},{"city":"Oslo"}]'),
        },
        /^pass/,
      ],
    });
  });

  it('with the same answers in a revision where the server sends requests', async () => {
    const client = { protocol: '2025-11-25', capabilities: { elicitation: {} } };
    const connection = await connect(deferring, { client });
    onTestFinished(() => connection.close());
    await expectOutcomes(connection, {
      answered: [
        { tool: 'greet', answers: { elicitation }, expect: says('{"name":"Ada"}') },
        /^pass/,
      ],
      'not answered': [{ tool: 'greet', expect: says('"decline"') }, /^pass/],
    });
  });
});

it('a task that outlasts the time-out is cancelled', async () => {
  const connection = await open(deferring);
  await expect(callTool(connection, 'hang', {}, { timeoutMs: 1000 })).rejects.toMatchObject({
    message: 'The server did not answer tools/call within 1000 ms.',
    evidence: expect.stringContaining('a task'),
  });
  expect(await callTool(connection, 'cancelled', {})).toMatchObject(text('1'));
});

it('latency counts a task to its end', async () => {
  const settings = { tools: [{ name: 'build' }], samples: 1, p95_budget_ms: 25 };
  const findings = await runFamily('latency', await open(deferring), settings);
  expect(findings).toContainEqual(expect.objectContaining({ id: 'latency/tool', kind: 'fault' }));
});

it('before 2026-07-28, -32021 is an error like any other', async () => {
  const { connection } = await serve({ old: { respond: () => protocolError(-32021) } });
  await expectOutcomes(connection, { old: [{ tool: 'old' }, /^fault/] });
});
