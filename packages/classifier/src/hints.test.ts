import { readOnlyGate } from '@mcpward/model/internal';
import { expect, it } from 'vitest';
import { diffContracts } from '.';
import { driftClasses } from './classes';

const names = { R: 'readOnlyHint', D: 'destructiveHint', I: 'idempotentHint', O: 'openWorldHint' };

/** `Rd` is `readOnlyHint: true` and `destructiveHint: false`, with the other hints left out. */
function contract(letters: string) {
  const hints = Object.entries(names)
    .filter(([letter]) => letters.toUpperCase().includes(letter))
    .map(([letter, name]) => [name, letters.includes(letter)]);
  return { tools: [{ name: 'find', annotations: Object.fromEntries(hints) }] };
}

const changes = (before: string, after: string) => diffContracts(contract(before), contract(after));

it.each([
  ['Rd', 'rD', ['annotation_changed', 'annotation_changed']],
  ['Rd', '', ['annotation_changed', 'annotation_changed']],
  ['R', 'd', ['annotation_changed', 'metadata_changed']],
  ['RI', '', ['annotation_changed', 'idempotency_changed']],
  ['Rd', 'RD', ['annotation_changed']],
  ['RD', 'Rd', ['annotation_relaxed']],
  ['RO', 'Ro', ['annotation_relaxed']],
  ['Rd', 'R', ['metadata_changed']],
  ['R', 'RI', ['metadata_changed']],
  ['', 'Rd', ['annotation_relaxed', 'metadata_changed']],
])('from %j to %j is %j', (before, after, classes) => {
  expect(
    changes(before, after)
      .map((change) => change.class)
      .sort(),
  ).toEqual(classes);
});

it('holds for every pair of combinations of hints', () => {
  const combinations = Object.keys(names).reduce(
    (all, letter) => all.flatMap((rest) => [rest, rest + letter, rest + letter.toLowerCase()]),
    [''],
  );
  const claims = (letters: string) => ({
    reads: letters.includes('R'),
    harmless: letters.includes('R') || letters.includes('d'),
    closed: letters.includes('o'),
  });
  const isCallable = (letters: string) => readOnlyGate(contract(letters))('find') === undefined;
  const wrong = combinations.flatMap((before) =>
    combinations.flatMap((after) => {
      const found = changes(before, after);
      const fails = found.some((change) => driftClasses[change.class].fails);
      const isMoot = found.some(({ message }) => message.includes('moot'));
      const claimsDiffer = JSON.stringify(claims(before)) !== JSON.stringify(claims(after));
      // A warning that is only left out is no change. The pin keeps it.
      const keepsWarning = ['D', 'O'].some(
        (hint) => before.includes(hint) && !after.includes(hint.toLowerCase()),
      );
      const opensCalls = !isCallable(before) && isCallable(after) && !keepsWarning;
      const faults = [
        (claimsDiffer || opensCalls) && !fails && 'passes',
        fails && !claimsDiffer && !`${before}${after}`.includes('D') && 'fails',
        isMoot && !after.includes('R') && 'is moot',
      ];
      return faults.flatMap((fault) => (fault ? [`${before} to ${after} ${fault}`] : []));
    }),
  );
  expect(combinations).toHaveLength(81);
  expect(wrong).toEqual([]);
});
