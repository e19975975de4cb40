import { expect, test } from 'vitest';
import { censusOf } from './census';
import { parseJson } from './json-text';

test.for([
  ['null', { keys: 0, values: 1, hasExactNumber: false }],
  ['[1, {"a": [], "__proto__": {"b": null}}]', { keys: 3, values: 7, hasExactNumber: false }],
  ['[{}, {}]', { keys: 0, values: 5, hasExactNumber: false }],
  ['{"a": [1e400]}', { keys: 1, values: 3, hasExactNumber: true }],
] as const)('counts %s', ([text, census]) => {
  expect(censusOf(parseJson(text))).toEqual(census);
});

test('gives nothing past the depth, in which an exact number is no level', () => {
  expect(censusOf(parseJson('[[1e400]]'), 2)).toBeDefined();
  expect(censusOf(parseJson('[[{}]]'), 2)).toBeUndefined();
});
