import { expect, test } from 'vitest';
import { integer, number, object, string } from '../test/tables';
import { createFinder } from './finder';

const none = { verdict: 'none' };
const between = (accepted: object, rejected: object, ignoreClosed = false) =>
  createFinder()({ accepted: [{ root: accepted }], rejected: [{ root: rejected, ignoreClosed }] });

test('a part of a schema resolves its references in the root', () => {
  const root = { $defs: { size: number({ minimum: 5 }) } };
  expect(
    createFinder()({
      accepted: [{ root, schema: { $ref: '#/$defs/size' } }, { root: { maximum: 6 } }],
      rejected: [{ root: integer() }],
    }),
  ).toEqual({ verdict: 'found', value: 5.5 });
});

test('ignoreClosed reads a closed object as open, except under not', () => {
  const closed = object({ additionalProperties: false });
  expect(between(object(), closed)).toEqual({ verdict: 'found', value: { extra: 'a' } });
  expect(between(object(), closed, true)).toEqual(none);
  expect(between(object({ minProperties: 1 }), { not: closed }, true)).toEqual(none);
});

test('a fault that both schemas share cancels out', () => {
  const withB = (b: object) => object({ properties: { a: { $ref: '#/gone' }, b } });
  expect(between(withB(integer()), withB(number()))).toEqual(none);
  expect(between(withB(number()), withB(integer()))).toEqual({
    verdict: 'found',
    value: { b: 0.5 },
  });
});

test('a shared fault that hides subschemas proves nothing', () => {
  const requiring = (required: string[]) =>
    object({ properties: { a: string(), b: 'string' }, additionalProperties: false, required });
  expect(between(requiring(['a']), requiring(['a', 'b'])).verdict).toBe('undecided');
});

test('a question that spends its budget leaves the next one a full one', () => {
  const find = createFinder();
  const ask = (pattern: string) =>
    find({ accepted: [{ root: string({ pattern }) }], rejected: [] });
  expect(ask('^x{9999999}$')).toMatchObject({ reason: expect.stringContaining('step budget') });
  expect(ask('^x{3}$')).toEqual({ verdict: 'found', value: 'xxx' });
});

test('a value that ajv turns down gives way to the next, and is never a proof', () => {
  const ask = (acceptedBy: object) =>
    createFinder()({
      accepted: [{ root: { enum: [1, 2] } }],
      rejected: [],
      witness: { acceptedBy, rejectedBy: false },
    });
  expect(ask({ const: 2 })).toEqual({ verdict: 'found', value: 2 });
  expect(ask({ const: 3 })).toMatchObject({ verdict: 'undecided', unconfirmed: [1, 2] });
});
