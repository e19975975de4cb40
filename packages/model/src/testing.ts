import type { Contract } from './contract';
import { factNames } from './facts';
import type { Finding } from './finding';
import type { Rule } from './rule';
import { missingFact, runRule, type RuleInput } from './run-rule';

/** A contract, alone or with the rest of what a rule is given: options, facts, `pinned`, `changes`. */
export type RuleCase = Contract | (RuleInput & { contract: Contract });

export interface RuleCases {
  /** The rule must find nothing in these. */
  valid: readonly RuleCase[];
  /** The rule must find something in each of these. */
  invalid: readonly RuleCase[];
}

/** What a rule finds. Rejects if the rule throws or cannot check. */
export async function findingsOf(rule: Rule, testCase: RuleCase): Promise<Finding[]> {
  const input = 'contract' in testCase ? testCase : { contract: testCase };
  const missing = missingFact(rule, input);
  if (missing) {
    throw new Error(
      `${rule.id} needs ${factNames[missing]}: pass { contract, ${missing} } as the case.`,
    );
  }
  const before = JSON.stringify(input.contract);
  const findings = await runRule(rule, input);
  const error = findings.find(({ kind }) => kind === 'error');
  if (error) throw new Error(error.message);
  if (JSON.stringify(input.contract) !== before) {
    throw new Error(`${rule.id} changed the contract, which other rules share.`);
  }
  return findings.filter(({ kind }) => kind === 'fault');
}

/** Checks a rule against contracts that it must pass and must flag. Works in any test runner. */
export async function testRule(rule: Rule, { valid, invalid }: RuleCases): Promise<void> {
  if (valid.length === 0 || invalid.length === 0) {
    throw new Error(`${rule.id} needs at least one valid and one invalid case.`);
  }
  for (const [index, testCase] of valid.entries()) {
    const [finding] = await findingsOf(rule, testCase);
    if (finding) throw new Error(`${rule.id} flagged valid[${index}]: ${finding.message}`);
  }
  for (const [index, testCase] of invalid.entries()) {
    const findings = await findingsOf(rule, testCase);
    if (findings.length === 0) throw new Error(`${rule.id} found nothing in invalid[${index}].`);
  }
}
