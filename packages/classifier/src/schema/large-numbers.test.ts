import { stringifyJson } from '@mcpward/model';
import { parseJson } from '@mcpward/model/internal';
import { expect, test } from 'vitest';
import { contractWith } from '../../test/schema-changes';
import { diffContracts } from '../index';

const safe = String(Number.MAX_SAFE_INTEGER);
const int64 = '9223372036854775807';

function breaks(side, ...keywords) {
  const [was, is] = keywords.map((own) =>
    contractWith(side, parseJson(`{"type":"object","required":["x"],"properties":{"x":{${own}}}}`)),
  );
  return diffContracts(was, is).filter((change) => change.class === 'breaking_schema_change');
}

const integer = (keywords = '') => `"type":"integer"${keywords && ','}${keywords}`;

test.for([
  ['"minimum":1e18', '"minimum":2e18', '1000000000000000000'],
  [`"exclusiveMinimum":${safe}`, '"minimum":1e18', '9007199254740992'],
  ['"maximum":2e18', '"maximum":1e18', /^1000000000000\d{6}$/],
  ['', `"maximum":${int64}`, /^92233720368\d{8}$/],
  ['"maximum":18446744073709551615', `"maximum":${int64}`, /^92233720368\d{8}$/],
  ['"maximum":1e18', `"maximum":${safe}`, '9007199254740992'],
  [`"maximum":${int64}`, '"maximum":9223372036854775806', int64],
  [`"maximum":${int64}`, `"exclusiveMaximum":${int64}`, int64],
  ['"minimum":-9223372036854775808', `"minimum":-${int64}`, '-9223372036854775808'],
  [
    '"enum":[1234567890123456789,1234567890123456701]',
    '"enum":[1234567890123456701]',
    '1234567890123456789',
  ],
  ['"multipleOf":1234567890123456789', '"multipleOf":2469135780246913578', '1234567890123456789'],
  ['"maximum":1e401', '"maximum":1e400', /^1[\d.]*(e\+?\d+)?$/],
])('{%s} is wider than {%s}', ([wide, narrow, witness]) => {
  const [was, is] = [integer(wide), integer(narrow)];
  for (const found of [breaks('input', was, is), breaks('output', is, was)]) {
    expect(found).toHaveLength(1);
    const value = stringifyJson(found[0].witness.value.x);
    if (typeof witness === 'string') expect(value).toBe(witness);
    else expect(value).toMatch(witness);
  }
  expect([...breaks('input', is, was), ...breaks('output', was, is)]).toEqual([]);
});

test.for([
  [integer(), integer(`"minimum":-${safe},"maximum":${safe}`)],
  [integer('"maximum":1e18'), integer(`"minimum":-${safe},"maximum":1e18`)],
  [
    '"type":"number"',
    `"type":"number","minimum":-${Number.MAX_VALUE},"maximum":${Number.MAX_VALUE}`,
  ],
])('the limits that generators add mean nothing: {%s} and {%s}', ([plain, limited]) => {
  for (const side of ['input', 'output']) {
    expect([...breaks(side, plain, limited), ...breaks(side, limited, plain)]).toEqual([]);
  }
});

test('a message shows every digit', () => {
  const message = (...keywords) => breaks('input', ...keywords)[0].message;
  expect(message(`"maximum":${int64}`, '"maximum":9223372036854775806')).toBe(
    `"x" maximum lowered from ${int64} to 9223372036854775806`,
  );
  expect(message('"const":1234567890123456789', '"const":1234567890123456701')).toBe(
    '"x" may no longer be 1234567890123456789, and may now be 1234567890123456701',
  );
});

test('a number too long to calculate with is undecided', () => {
  expect(breaks('input', '"maximum":2e999999999', '"maximum":1e999999999')).toMatchObject([
    { undecided: true },
  ]);
});
