import { listOf } from '@mcpward/model';
import { createValidator } from '@mcpward/schema';
import { describeAnswer } from '../../call';
import type { Assertion, Verdict } from '../../cases/assertion';

export const outputSchema: Assertion = {
  id: 'behavioral/output-schema',
  severity: 'error',
  summary: "Every successful result matches its tool's output schema.",
  help: 'A tool that declares an `outputSchema` must return `structuredContent` that matches it, and clients reject a result that does not. Fix the result or the schema.',
  judge({ answer, expect, tool }) {
    const schema = tool?.outputSchema ?? undefined;
    if (expect.output_matches_schema === false) return [];
    if (answer.layer === 'result' && schema !== undefined) {
      return [judgeOutput(answer.result.structuredContent, schema)];
    }
    if (!expect.output_matches_schema) return [];
    const message =
      schema === undefined
        ? 'The tool declares no outputSchema to match.'
        : `There is no output to match: the server answered with ${describeAnswer(answer)}.`;
    return [{ kind: 'fault', message }];
  },
};

export function judgeOutput(actual: unknown, schema: unknown): Verdict {
  if (actual === undefined) {
    return {
      kind: 'fault',
      message: 'The tool declares an outputSchema, but returned no structuredContent.',
    };
  }
  const outcome = createValidator(schema, { formats: true })(actual);
  if (outcome.verdict === 'valid')
    return { kind: 'pass', message: 'The result matches the outputSchema.' };
  if (outcome.verdict === 'undecided') {
    return { kind: 'error', message: `The outputSchema cannot be applied: ${outcome.reason}.` };
  }
  const problems = outcome.problems.map(
    ({ pointer, message }) => `structuredContent${pointer} ${message}`,
  );
  return {
    kind: 'fault',
    message: `The result breaks the outputSchema: ${listOf(problems, 3)}.`,
    pointer: '/outputSchema',
    actual,
  };
}
