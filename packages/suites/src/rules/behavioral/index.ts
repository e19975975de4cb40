import { defineRule, type Rule } from '@mcpward/model';
import type { Assertion } from '../../cases/assertion';
import { caseRuns as everyCase } from './case';
import { golden } from './golden';
import { jsonpath } from './jsonpath';
import { outputSchema } from './output-schema';
import { protocolError } from './protocol-error';
import { rejected } from './rejected';
import { toolIsError } from './tool-is-error';

/**
 * A fault ends a case after its stage. So a reply of the wrong kind is one fault, not one for each
 * path, and a reply that fails never becomes a golden file.
 */
export const assertionStages: readonly (readonly Assertion[])[] = [
  [everyCase],
  [protocolError, toolIsError, rejected],
  [outputSchema, jsonpath],
  [golden],
];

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
