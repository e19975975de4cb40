import { defineRule, type Rule } from '@mcpward/model';
import type { Assertion } from '../../cases/assertion';
import { assertionStages } from './assertions';
import { caseRuns as everyCase } from './case';

/** A case is judged as it runs, since the next one depends on it. The rule reports its own part. */
function toRule({ judge, ...info }: Assertion): Rule {
  return defineRule({
    ...info,
    needs: 'caseRuns',
    check({ caseRuns, pass, report, cannotCheck, skip }) {
      const own = caseRuns.flatMap(({ findings }) => findings).filter(({ id }) => id === info.id);
      for (const finding of own) {
        (finding.kind === 'pass' ? pass : finding.kind === 'fault' ? report : cannotCheck)(finding);
      }
      // With nothing to say, `behavioral/case` has seen every case run. The others have seen nothing.
      if (own.length === 0 && (caseRuns.length === 0 || info.id !== everyCase.id)) {
        skip('No case is reported under this rule.');
      }
    },
  });
}

export const behavioralRules: readonly Rule[] = assertionStages.flat().map(toRule);
