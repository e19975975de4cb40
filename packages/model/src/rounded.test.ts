import { expect, it } from 'vitest';
import { parseJson, stringifyJson } from './json-text';
import { withDigitsOf } from './rounded';

it.each([
  [
    '[9007199254740992,null,0.1]',
    '[0.10000000000000001,1e400,9007199254740993]',
    '[9007199254740993,1e+400,0.10000000000000001]',
  ],
  [
    '[9007199254740992,9007199254740992]',
    '[9007199254740993]',
    '[9007199254740993,9007199254740992]',
  ],
  ['{"max":9007199254740992}', '{"max":9007199254740995}', '{"max":9007199254740992}'],
  [
    '[{"name":"a","n":null}]',
    '[{"name":"b"},{"name":"a","n":1e400,"new":1}]',
    '[{"name":"a","n":1e+400}]',
  ],
])('%s beside %s is %s', (rounded, exact, expected) => {
  expect(stringifyJson(withDigitsOf(parseJson(rounded), parseJson(exact)))).toBe(expected);
});
