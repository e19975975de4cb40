import { runRule } from '@mcpward/model/internal';
import { findingsOf, testRule } from '@mcpward/model/testing';
import { expect, test } from 'vitest';
import { ruleNamed } from '../../../test/check';
import { clients } from '../../portability/clients';
import { portabilityRules } from '.';

const named = (name) => ({ tools: [{ name }] });
const taking = (properties, rest = {}) => ({
  tools: [{ name: 'a', inputSchema: { type: 'object', properties, ...rest } }],
});
const matching = (pattern) => taking({ a: { type: 'string', pattern } });
const on = (target, contract, rest = {}) => ({ contract, options: { targets: [target] }, ...rest });
const nested = (levels) => (levels === 0 ? {} : { a: { properties: nested(levels - 1) } });
const tools = (count) => ({ tools: Array.from({ length: count }, (_, n) => ({ name: `t${n}` })) });

test.for(
  Object.entries({
    'portability/root-keywords': {
      valid: [taking({ anyOf: { anyOf: [{}] } }), on('anthropic', taking({}, { not: {} }))],
      invalid: [taking({}, { not: {} }), on('anthropic', taking({}, { allOf: [{}] }))],
    },
    'portability/parameter-name': {
      valid: [taking({ 'a.b-c': { properties: { 'd[e]': {} } } })],
      invalid: [taking({ $top: {} }), taking({ ['a'.repeat(65)]: {} })],
    },
    'portability/pattern-lookaround': {
      valid: ['\\(?=', '[(?=]', '(?<year>\\d+)', '(?:a)'].map(matching),
      invalid: ['(?=a)', '(?<!a)b', '\\\\(?!a)', '[a\\]](?=b)'].map(matching),
    },
    'portability/tool-name': {
      valid: [
        named('a'.repeat(64)),
        on('anthropic', named('a'.repeat(128))),
        on('gemini', named('a.b:'.repeat(32))),
        on('cursor', named('a.b')),
        on('claude-code', named('a'.repeat(52)), { server: 'notes' }),
        on('claude-code', named('a'.repeat(52)), { server: 'contracts/notes.json' }),
      ],
      invalid: [
        named('a'.repeat(65)),
        on('openai-strict', named('a'.repeat(65))),
        on('claude-code', named('a'.repeat(53)), { server: 'notes' }),
        on('gemini', named('a b')),
        on('bedrock', named('a'.repeat(65))),
        on('gemini', named('2fa')),
        on('cursor', named('a'.repeat(50)), { server: 'a-long-server' }),
      ],
    },
    'portability/string-format': {
      valid: [on('openai-strict', taking({ a: { type: 'string', format: 'email' } }))],
      invalid: [on('openai-strict', taking({ a: { type: 'string', format: 'binary' } }))],
    },
    'portability/unsupported-keyword': {
      valid: [
        on('gemini', taking({ const: {}, a: { default: { $ref: 1 } } })),
        on('openai-strict', taking({ a: { const: 1 } })),
      ],
      invalid: [
        on('gemini', taking({ a: { items: { $ref: '#' } } })),
        on('openai-strict', taking({ a: { oneOf: [{}] } })),
      ],
    },
    'portability/optional-property': {
      valid: [on('openai-strict', taking({ a: {} }, { required: ['a'] }))],
      invalid: [on('openai-strict', taking({ a: { properties: { b: {} } } }, { required: ['a'] }))],
    },
    'portability/open-object': {
      valid: [on('openai-strict', taking({ a: {} }, { additionalProperties: false }))],
      invalid: [
        on(
          'openai-strict',
          taking({ a: { type: ['object', 'null'] } }, { additionalProperties: false }),
        ),
      ],
    },
    'portability/schema-size': {
      valid: [on('openai-strict', taking(nested(9)))],
      invalid: [on('openai-strict', taking(nested(10)))],
    },
    'portability/tool-count': {
      valid: [tools(1000), on('vscode', tools(128))],
      invalid: [
        on('openai', tools(129)),
        on('vscode', tools(100), { peers: { other: tools(29) } }),
      ],
    },
  }),
)('%s tells near cases apart', ([id, cases]) => testRule(ruleNamed(id), cases));

test('one finding names every client that rejects it, and the remedy', async () => {
  const rule = ruleNamed('portability/root-keywords');
  expect(await findingsOf(rule, taking({}, { oneOf: [{}] }))).toMatchObject([
    {
      severity: 'warning',
      pointer: '/inputSchema/oneOf',
      message: expect.stringContaining('by the Anthropic API and the OpenAI API'),
      remedy: expect.stringContaining('under the root `properties`'),
    },
  ]);
});

test('an unknown target is an error', async () => {
  const outcome = findingsOf(ruleNamed('portability/tool-name'), on('constructor', named('a')));
  await expect(outcome).rejects.toThrow('"constructor" is not a portability target');
});

test('every limit has a rule', () => {
  const limits = [...clients.values()].flatMap((client) => Object.keys(client.limits));
  expect(new Set([...limits, 'other-clients'].map((name) => `portability/${name}`))).toEqual(
    new Set(portabilityRules.map(({ id }) => id)),
  );
});

test('one note says which other clients would reject what, unless targets are named', async () => {
  const notes = async (input) =>
    (await runRule(ruleNamed('portability/other-clients'), input)).filter(({ note }) => note);
  const strict = { required: ['a'], additionalProperties: false };
  const contract = taking({ a: { type: 'array' }, b: { const: 1 } }, strict);
  expect(await notes({ contract })).toMatchObject([
    {
      kind: 'pass',
      message: expect.stringContaining(
        'by gemini (array-items, unsupported-keyword); openai-strict (optional-property); vscode (array-items).',
      ),
    },
  ]);
  expect(await notes(on('anthropic', contract))).toEqual([]);
  expect(await notes({ contract: taking({ a: { type: 'string' } }, strict) })).toEqual([]);
});
