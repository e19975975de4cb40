import { expect, it } from 'vitest';
import { findingsOf, testRule } from './testing';

const info = { id: 'acme/rule', severity: 'error', summary: 'It holds.', help: 'Mend it.' };
const ruleWith = (check, more = {}) => ({ ...info, check, ...more });
const fewTools = ruleWith(({ contract, options: { most = 1 }, report }) => {
  if (contract.tools.length > most) report({ message: 'Too many.' });
});
const one = { tools: [{ name: 'b' }] };
const two = { tools: [{ name: 'b' }, { name: 'a' }] };

it('accepts a rule that tells the cases apart, with their options', async () => {
  const valid = [one, { contract: two, options: { most: 2 } }];
  await expect(testRule(fewTools, { valid, invalid: [two] })).resolves.toBeUndefined();
});

it.each([
  [{ valid: [one, two], invalid: [two] }, 'flagged valid[1]: Too many.'],
  [{ valid: [one], invalid: [two, one] }, 'found nothing in invalid[1]'],
  [{ valid: [one], invalid: [] }, 'at least one valid and one invalid case'],
  [{ valid: [], invalid: [two] }, 'at least one valid and one invalid case'],
  [{ valid: [{}], invalid: [two] }, 'acme/rule could not finish'],
])('rejects, and names the case: %#', async (cases, message) => {
  await expect(testRule(fewTools, cases)).rejects.toThrow(message);
});

it('rejects a rule that changes the contract', async () => {
  const reversing = ruleWith(({ contract }) => contract.tools.reverse());
  await expect(findingsOf(reversing, structuredClone(two))).rejects.toThrow('changed the contract');
});

it('does not pass a connection rule that never ran', async () => {
  const live = ruleWith(() => undefined, { needs: 'connection' });
  await expect(findingsOf(live, one)).rejects.toThrow('pass { contract, connection }');
});
