import { isDeepStrictEqual } from 'node:util';
import { defineRule, type Connection, type ConnectionRuleContext, type Rule } from '@mcpward/model';
import type { Assertion } from '../../cases/assertion';
import { runCases, type CaseRun } from '../../cases/run-cases';
import type { Suite, SuiteOptions } from '../../cases/suite';
import { assertionStages } from './assertions';
import { caseRuns } from './case';

type BehavioralOptions = SuiteOptions & { suites?: readonly Suite[] };

interface SharedRun {
  suites: readonly Suite[];
  runs: Promise<CaseRun[]>;
  /** The ids of the rules that have reported their part. */
  reported: Set<string>;
}

// Cases have side effects, so whichever rule comes first runs them, and the others read that run.
const sharedRuns = new WeakMap<Connection, SharedRun>();

function runOnce(
  id: string,
  { connection, contract, options }: ConnectionRuleContext,
): Promise<CaseRun[]> {
  const { suites = [], ...rest }: BehavioralOptions = options;
  let shared = sharedRuns.get(connection);
  if (!shared || shared.reported.has(id) || !isDeepStrictEqual(shared.suites, suites)) {
    shared = { suites, runs: runCases(connection, contract, suites, rest), reported: new Set() };
    sharedRuns.set(connection, shared);
  }
  const isFirst = shared.reported.size === 0;
  shared.reported.add(id);
  // A mistake in the suites is reported once, not by every rule.
  return isFirst ? shared.runs : shared.runs.catch(() => []);
}

function toRule({ judge, ...info }: Assertion): Rule {
  return defineRule({
    ...info,
    needs: 'connection',
    async check(context) {
      const runs = await runOnce(info.id, context);
      const outcomes = runs.flatMap((run) => run.findings).filter(({ id }) => id === info.id);
      const { pass, report, cannotCheck } = context;
      for (const finding of outcomes) {
        const { kind } = finding;
        (kind === 'pass' ? pass : kind === 'fault' ? report : cannotCheck)(finding);
      }
      // With nothing to say, `behavioral/case` has seen every case run. The others have seen nothing.
      if (outcomes.length === 0 && (runs.length === 0 || info.id !== caseRuns.id)) {
        context.skip('No case is reported under this rule.');
      }
    },
  });
}

export const behavioralRules: readonly Rule[] = assertionStages.flat().map(toRule);
