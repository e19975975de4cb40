import { releaseOf } from '@mcpward/classifier/internal';
import { expect, test } from 'vitest';
import { review } from './review';

const find = { name: 'find', description: 'Finds notes.' };
const taking = (properties, required = []) => ({ ...find, inputSchema: { properties, required } });
const contract = (version, ...tools) => ({ serverInfo: { name: 'notes', version }, tools });

test.each([
  ['none', [find]],
  ['patch', [{ ...find, description: 'Looks up notes.' }]],
  ['minor', [taking({ limit: {} })]],
  ['minor', [find, { name: 'count' }]],
  ['major', [taking({ limit: {} }, ['limit']), { name: 'count' }]],
  ['major', []],
])('a release needs the bump %s (%#)', async (bump, tools) => {
  const { results } = await review(contract('1.0.0', find), contract('1.0.1', ...tools));
  expect(releaseOf(results).bump).toBe(bump);
});

test('a new tool that can do harm is a new power, and still passes', async () => {
  const purge = { name: 'purge', description: 'Tidies up.', inputSchema: { type: 'object' } };
  const { passed, results } = await review({ tools: [] }, { tools: [purge] });
  expect(passed).toBe(true);
  expect(results[0]).toMatchObject({ concern: 'tool', labels: [{ name: 'destroys' }] });
});
