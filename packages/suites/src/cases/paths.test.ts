import { parseJson } from '@mcpward/model/internal';
import { expect, it } from 'vitest';
import { matchesIn } from './paths';

const numbers = [
  '1234567890123456789',
  '1234567890123456790',
  '1234567890123456800',
  '1e+400',
  '0.99999999999999999999',
];

it.each([
  ['$[?@ == 1234567890123456790]', [1]],
  ['$[?@ == 1234567890123456791]', []],
  ['$[?@ > 1234567890123456789]', [1, 2, 3]],
  ['$[?@ >= 1e399]', [3]],
  ['$[?@ < 1]', [4]],
  ['$[1]', [1]],
  ['$..*', [0, 1, 2, 3, 4]],
  ['$[0].value', []],
])('%s tells long numbers apart', (path, indexes) => {
  const found = matchesIn(parseJson(`[${numbers.join()}]`), path);
  expect(found.map(({ value }) => String(value))).toEqual(indexes.map((index) => numbers[index]));
});
