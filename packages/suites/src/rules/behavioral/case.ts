import { describeAnswer } from '../../call';
import type { Assertion } from '../../cases/assertion';

const giveAnswers = 'Give the case `answers` for elicitation, sampling or roots.';

export const caseRuns: Assertion = {
  id: 'behavioral/case',
  severity: 'error',
  summary: 'Every case runs, gets a final reply and saves its values.',
  help: 'A case that timed out, lacked a saved value or got no usable reply has checked nothing. Nor has one that the server turns down for lack of a client capability (error -32021), which is no fault of the server. Requests for input and tasks are followed to their end, with the `answers` of the case.',
  judge({ answer, expect }) {
    const message = `The server answered with ${describeAnswer(answer)}.`;
    switch (answer.layer) {
      case 'malformed':
      case 'lost-task':
        return [{ kind: 'error', message, evidence: answer.text }];
      case 'input-required':
        return [{ kind: 'fault', message, actual: answer.result, remedy: giveAnswers }];
      case 'protocol-error': {
        const isExpected = expect.protocol_error_code === answer.error.code;
        if (answer.demand === undefined || isExpected) return [];
        const remedy = `${giveAnswers} Declare any other capability in \`client.capabilities\`.`;
        return [{ kind: 'error', message, remedy }];
      }
      default:
        return [];
    }
  },
};
