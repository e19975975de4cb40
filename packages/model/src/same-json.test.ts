import { expect, test } from 'vitest';
import { sameJson } from './json';
import { parseJson } from './json-text';

test.for([
  [{ a: 1, b: [2] }, { b: [2], a: 1 }, true],
  [{ a: 1, b: undefined }, { a: 1 }, true],
  [{ a: null }, {}, false],
  [{ a: undefined }, { b: 1 }, false],
  [parseJson('{"__proto__":{}}'), {}, false],
  [[1], { 0: 1 }, false],
  [parseJson('1e400'), parseJson('10e399'), true],
  [parseJson('9007199254740993'), 9007199254740992, false],
])('sameJson gives one answer both ways: %#', ([a, b, isSame]) => {
  expect([sameJson(a, b), sameJson(b, a)]).toEqual([isSame, isSame]);
});
