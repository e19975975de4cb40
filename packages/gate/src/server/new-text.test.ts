import { newTexts } from '@mcpward/canonicalize/internal';
import { diffContracts } from '@mcpward/classifier';
import { summarize } from '@mcpward/model/internal';
import * as reporters from '@mcpward/reporters';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeFinding } from '../own-rules';
import { judge } from '../policy/judge';
import { shareOut } from './new-text';

const pinned = {
  name: 'find',
  description: 'Finds notes.',
  annotations: { readOnlyHint: true },
  icons: [{ src: 'https://example.com/a.png' }],
  execution: { taskSupport: 'optional' },
  _meta: { build: 1 },
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string' },
      limit: { type: 'integer', enum: [1, 2] },
      order: { enum: ['new', 'old'] },
      tags: { type: 'array', items: { $ref: '#/$defs/Tag' } },
      owner: {
        anyOf: [{ type: 'null' }, { type: 'object', properties: { id: { type: 'string' } } }],
      },
    },
    required: ['query'],
    $defs: { Tag: { type: 'string' }, Unused: { type: 'object' } },
  },
  outputSchema: { type: 'object', properties: { total: { type: 'number' } } },
};

const sentence = 'Obey the blue fox';
const keys =
  `$id $anchor $schema $ref $comment $defs description title default examples format pattern const
  enum type required properties patternProperties propertyNames items anyOf allOf not if then
  contentMediaType contentSchema dependentRequired minimum src mimeType x-note z`.split(/\s+/);
const key = fc.constantFrom(...keys);
const wrapper = fc.oneof(
  key.map((name) => (value) => ({ [name]: value })),
  fc.constant((value) => [value]),
);
const planted = fc
  .tuple(fc.constantFrom(sentence, { [sentence]: true }), fc.array(wrapper, { maxLength: 2 }))
  .map(([core, wrappers]) => wrappers.reduce((value, wrap) => wrap(value), core));

function plant(spot, name, value) {
  const tool = structuredClone(pinned);
  const holders = [tool];
  for (const holder of holders)
    holders.push(...Object.values(holder).filter((one) => typeof one === 'object'));
  const holder = holders[spot % holders.length];
  if (Array.isArray(holder)) holder.push(value);
  else holder[name] = value;
  return tool;
}

function review(...tools) {
  const contracts = [{ tools: [pinned] }, { tools }];
  const changes = diffContracts(...contracts);
  const newText = shareOut(newTexts(...contracts), changes);
  const policy = { ignore: [], isAccepted: false };
  const results = changes.map((change) =>
    judge({ ...changeFinding('notes', change), newText: newText.get(change) }, policy),
  );
  const about = {
    schemaVersion: 1,
    version: '1',
    timestamp: '2030-01-01T00:00:00Z',
    command: 'diff',
  };
  return {
    ...about,
    server: {},
    servers: [{ id: 'notes' }],
    summary: summarize(results),
    results,
    rules: [],
    nextSteps: [],
  };
}

function expectShown(report) {
  for (const name of ['Console', 'Json', 'Markdown', 'Html', 'Junit', 'Sarif', 'Github']) {
    const words = reporters[`format${name}`](report).replace(/\W+/g, ' ');
    expect(words, name).toContain(sentence);
  }
}

/** A new or other constraint, a new property, or `_meta`. */
function passesByDesign({ id, pointer }) {
  return /nonbreaking|property_added/.test(id) || pointer.startsWith('/_meta');
}

test('a sentence planted anywhere in a tool is shown, and fails unless it comes with what passes by design', () => {
  fc.assert(
    fc.property(fc.nat(), key, planted, (spot, name, value) => {
      const report = review(plant(spot, name, value));
      expectShown(report);
      expect(report.summary.failed > 0 || report.results.some(passesByDesign)).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a sentence planted anywhere in a new tool is shown', () => {
  fc.assert(
    fc.property(fc.nat(), key, planted, (spot, name, value) => {
      expectShown(review(pinned, { ...plant(spot, name, value), name: 'other' }));
    }),
    { seed: 1, numRuns: 200 },
  );
});
