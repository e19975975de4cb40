import { roundNumbers } from '@mcpward/model/exact-json';
import { createValidator } from '@mcpward/schema';
import { defineCallRule } from './recorded-calls';

export const invalidArguments = defineCallRule({
  id: 'calls/invalid-arguments',
  severity: 'error',
  summary: "Every recorded call is valid under its tool's input schema.",
  help: 'Your agent really made this call, and the live schema rejects it. If the call was a mistake by the model, delete its line from the recording.',
  judgeFor(tool) {
    if (!tool) return () => [];
    const schema = tool.inputSchema ?? {};
    const validate = createValidator(schema, { formats: true });
    let validateRounded: typeof validate | undefined;
    return ({ arguments: args, masked, rounded }) => {
      const outcome = validate(args);
      if (outcome.verdict === 'valid') return [];
      if (rounded) {
        validateRounded ??= createValidator(roundNumbers(schema), { formats: true });
        if (validateRounded(args).verdict === 'valid') return [];
      }
      if (outcome.verdict === 'undecided') {
        return [
          { message: `The input schema cannot be applied: ${outcome.reason}`, undecided: true },
        ];
      }
      // All that is known of a masked secret is that it was a string.
      const problem = outcome.problems.find(
        ({ pointer, message }) => !masked.includes(pointer) || wrongType.test(message),
      );
      if (!problem) return [];
      return [
        { message: `Now rejected: ${problem.pointer || 'the arguments'} ${problem.message}` },
      ];
    };
  },
});

const wrongType = /^must be (?:array|boolean|integer|null|number|object)\b/;
