import { createRequire } from 'node:module';
import { createFinder } from '@mcpward/schema/internal';
import { beforeEach, expect, test, vi } from 'vitest';
import { diffContracts } from './index';

vi.mock('@mcpward/schema/internal', { spy: true });
beforeEach(() => void vi.clearAllMocks());

const hasLoadedAjv = () =>
  Object.keys(createRequire(import.meta.url).cache).some((file) => /ajv.dist/.test(file));

const tools = (count, limit) => ({
  tools: Array.from({ length: count }, (_, index) => ({
    name: `find_${index}`,
    inputSchema: { type: 'object', properties: { limit: { ...limit } } },
  })),
});

test('10,000 tools that are unchanged, but for their spelling, run no inclusion check', () => {
  const before = tools(10_000, { type: ['integer', 'null'], description: 'How many.' });
  const after = tools(10_000, { description: 'How  many. ', type: ['null', 'integer'] });
  expect(diffContracts(before, after)).toEqual([]);
  expect(createFinder).not.toHaveBeenCalled();
});

test('nor does a change of text', () => {
  expect(diffContracts(tools(1, { title: 'One' }), tools(1, { title: 'Two' }))).toHaveLength(1);
  expect(createFinder).not.toHaveBeenCalled();
});

test('a safe change is proved without a validator', () => {
  expect(diffContracts(tools(1, { maximum: 1 }), tools(1, { maximum: 2 }))).toHaveLength(1);
  expect(createFinder).toHaveBeenCalledOnce();
  expect(hasLoadedAjv()).toBe(false);
  diffContracts(tools(1, { maximum: 2 }), tools(1, { maximum: 1 }));
  expect(hasLoadedAjv()).toBe(true);
});
