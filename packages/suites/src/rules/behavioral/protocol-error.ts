import { errorCodes } from '@mcpward/model';
import { describeAnswer } from '../../call';
import type { Assertion, Exchange } from '../../cases/assertion';

export const protocolError: Assertion = {
  id: 'behavioral/protocol-error',
  severity: 'error',
  summary: 'A case gets a JSON-RPC error only if it expects one, and with the expected code.',
  help: 'Callers act on the error code. If the change is intended, set `protocol_error_code`, or `rejected: true` to accept an error at either layer.',
  judge(exchange) {
    const { answer, expect, reply } = exchange;
    const expected = expect.protocol_error_code;
    const code = answer.layer === 'protocol-error' ? answer.error.code : undefined;
    if (expected === undefined) {
      const judgedElsewhere = expect.rejected !== undefined || expect.tool_is_error === true;
      if (answer.layer !== 'protocol-error' || judgedElsewhere) return [];
      const message = `Expected a result, but got ${describeAnswer(answer)}.`;
      return [{ kind: 'fault', message, actual: reply }];
    }
    if (code === expected) return [{ kind: 'pass', message: `Got protocol error ${expected}.` }];
    const message = `Expected protocol error ${expected}, but got ${describeAnswer(answer)}.`;
    return [
      { kind: 'fault', message, expected, actual: code ?? reply, remedy: remedyFor(exchange) },
    ];
  },
};

function remedyFor({ answer, expect, tool, protocolVersion }: Exchange): string | undefined {
  if (answer.layer !== 'tool-error') return undefined;
  const moved =
    tool &&
    expect.protocol_error_code === errorCodes.invalidParams &&
    protocolVersion >= '2025-11-25';
  return moved
    ? `Since revision 2025-11-25 invalid arguments are a tool error, so under ${protocolVersion} the server is right to answer isError. Expect \`tool_is_error: true\`, or \`rejected: true\` for either layer.`
    : '`rejected: true` accepts an error at either layer.';
}
