import { hashText } from '@mcpward/canonicalize/internal';
import { stableJson } from '@mcpward/model';
import { parseJson } from '@mcpward/model/internal';
import { expect, test } from 'vitest';
import { diffSnapshots } from '../index';
import { lacksDescriptions, lacksParts, makeComparable } from './index';

const withTool = (tool, rest = {}) => ({ contract: { tools: [{ name: 'a', ...tool }], ...rest } });
const hashed = (text) => ({
  ...withTool({}),
  hashedDescriptions: [{ tool: 'a', hash: hashText(text), of: 'raw' as const }],
});

test('whole snapshots come back as they are, without a copy of their contracts', () => {
  const [before, after] = [withTool({ description: 'One.' }), withTool({ description: 'Two.' })];
  const comparable = makeComparable(before, after);
  expect(comparable).toMatchObject({ changes: [], skipped: [] });
  expect(comparable.before.contract).toBe(before.contract);
  expect(comparable.after.contract).toBe(after.contract);
  expect(comparable.servable().served).toBe(before.contract);
  expect([lacksParts(before), lacksDescriptions(before)]).toEqual([false, false]);
});

test('a part that was never recorded is skipped and made equal, but is not served', () => {
  const pin = { ...withTool({}), unrecorded: ['instructions', 'identity', 'toolTitles'] as const };
  const live = {
    ...withTool({ title: 'Unreviewed' }, { instructions: 'Unreviewed.' }),
    identity: { endpoint: 'https://example.com/mcp' },
  };
  const { before, after, skipped, servable } = makeComparable(pin, live);
  expect([before, after]).toEqual([{ contract: live.contract }, { contract: live.contract }]);
  expect(skipped).toEqual([
    { message: 'Never recorded, so not compared: instructions, the identity and tool titles.' },
  ]);
  expect(servable().served).toEqual(pin.contract);
  expect(lacksParts(pin)).toBe(true);
});

test('a part that neither side recorded shows no change', () => {
  const at = (version) => ({
    contract: { serverInfo: { name: 'notes', version } },
    unrecorded: ['serverInfo'] as const,
  });
  expect(diffSnapshots(at('1'), at('2'))).toEqual([]);
});

test('a description is served once it has matched its hash, and another one never is', () => {
  const pin = hashed('Reviewed.');
  const first = makeComparable(pin, withTool({ description: 'Reviewed.' }));
  expect(first).toMatchObject({ changes: [], before: first.after });
  expect(lacksDescriptions(pin)).toBe(true);

  const live = withTool({ description: 'Unreviewed.' });
  const { before, changes, servable } = makeComparable(pin, live);
  expect(before).toEqual(withTool({}));
  expect(changes).toMatchObject([{ class: 'description_changed', after: 'Unreviewed.' }]);
  expect(diffSnapshots(pin, live)).toEqual(changes);
  expect(servable().served).toEqual(pin.contract);
  expect(servable(first.servable().reviewed).served).toEqual(first.after.contract);
});

test('a description that was masked before it was hashed is served masked', () => {
  const live = withTool({ description: 'Built 42.' });
  const comparable = makeComparable(hashed('Built <volatile>.'), live, { volatile: ['\\d+'] });
  expect(comparable.changes).toEqual([]);
  expect(comparable.servable().served.tools[0].description).toBe('Built <volatile>.');
});

test('a rounded number is skipped only beside one that rounds to it, whose digits are served', () => {
  const limit = (digits) => withTool({ inputSchema: { maximum: parseJson(digits) } });
  const pin = { ...limit('9007199254740992'), unrecorded: ['exactNumbers'] as const };
  expect(makeComparable(pin, limit('5')).skipped).toEqual([]);
  expect(lacksParts(pin)).toBe(false);

  const { before, skipped, servable } = makeComparable(pin, limit('9007199254740993'));
  expect(skipped[0].message).toContain('the last digits of long numbers');
  expect(stableJson(before)).toContain('9007199254740993');
  expect(stableJson(servable().served)).toContain('9007199254740993');
});

test.each([
  ['id-7', 'id-7'],
  ['id-7 and some words', '<volatile>'],
])('a default pinned as <volatile> is skipped, and %j is served as %j', (sent, served) => {
  const withDefault = (value) => withTool({ inputSchema: { default: value } });
  const comparable = makeComparable(withDefault('<volatile>'), withDefault(sent), {
    volatile: ['id-.*'],
  });
  expect(comparable.after).toEqual(comparable.before);
  expect(comparable.skipped[0].message).toContain('Pinned as `<volatile>`');
  expect(comparable.servable().served).toEqual(withDefault(served).contract);
});
