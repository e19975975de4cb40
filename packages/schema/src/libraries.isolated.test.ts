import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { checkInclusion } from './index';

const require = createRequire(import.meta.url);
const loaded = () =>
  Object.entries({ ajv: 'ajv/dist/core.js', refa: 'refa' })
    .filter(([, entry]) => require.resolve(entry) in require.cache)
    .map(([name]) => name);

test('refa is loaded for the first pattern, and ajv for the first witness', () => {
  checkInclusion({ type: 'integer' }, { type: 'number' });
  expect(loaded()).toEqual([]);
  checkInclusion({ pattern: '^ab' }, { pattern: '^a' });
  expect(loaded()).toEqual(['refa']);
  checkInclusion({ type: 'number' }, { type: 'integer' });
  expect(loaded()).toEqual(['ajv', 'refa']);
});
