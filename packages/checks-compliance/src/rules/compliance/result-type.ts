import { asObject, metaKeys, tasksExtension, type JsonObject } from '@mcpward/model';
import { answersOf, isComplete, type Answer } from '../../live/exchanges';
import { clientCapabilityFor } from '../../live/wire';
import { liveRequirement, statelessOnly } from '../../requirement';

const mayAskForInput = ['tools/call', 'prompts/get', 'resources/read'];

export const resultType = liveRequirement({
  id: 'compliance/result-type',
  level: 'MUST',
  page: 'basic',
  revisions: statelessOnly,
  summary: 'Every result has a `resultType` that the client can act on.',
  help:
    'Clients reject a result without one. Set it to "complete". Use "input_required" only for a ' +
    'tool call, a prompt or a resource read, with `inputRequests` or `requestState`, and ask only ' +
    'for what the client declared. Any other value needs an extension that the server declares, and a task ' +
    'one that the request declares too.',
  check(context) {
    const { contract, fault } = context;
    const extended = Object.keys(asObject(asObject(contract.capabilities).extensions)).length > 0;
    for (const answer of answersOf(context)) {
      const { request, result, response: sent } = answer;
      const meta = asObject(asObject(request.params)._meta);
      const capabilities = asObject(meta[metaKeys.clientCapabilities]);
      if (result.resultType === undefined) {
        fault({ message: 'A result has no `resultType`.', sent });
      } else if (result.resultType === 'input_required') {
        const message = inputProblem(answer, capabilities);
        if (message !== undefined) fault({ page: 'basic/patterns/mrtr', message, sent });
      } else if (result.resultType === 'task') {
        if (tasksExtension in asObject(capabilities.extensions)) continue;
        fault({ message: 'A result is a task, which the client did not offer to follow.', sent });
      } else if (!isComplete(result) && !extended) {
        fault({ message: 'A result has an unknown `resultType`.', sent });
      }
    }
  },
});

function inputProblem({ method, result }: Answer, capabilities: JsonObject): string | undefined {
  if (!mayAskForInput.includes(method)) return `\`${method}\` may not ask for input.`;
  if (result.inputRequests === undefined && result.requestState === undefined) {
    return 'A result asks for input with neither `inputRequests` nor `requestState`.';
  }
  const undeclared = Object.values(asObject(result.inputRequests)).some((request) => {
    const capability = clientCapabilityFor(asObject(request).method);
    return capability === undefined || !(capability in capabilities);
  });
  return undeclared ? 'A result asks for input that the client did not offer.' : undefined;
}
