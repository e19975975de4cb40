import { asArray, asObject, contractLists, isObject } from '@mcpward/model';
import { answersOf, isComplete, type Answer } from '../../live/exchanges';
import { liveRequirement } from '../../requirement';
import { flag, kind, mismatches, oneOf, text, type Members } from '../../shape';
import { contentShapes } from '../../shapes';

const array = kind('an array', Array.isArray);

const resultShapes = new Map<string, Members>([
  ...contractLists.map(({ method, member }): [string, Members] => [
    method,
    { [`${member}!`]: array },
  ]),
  ['tools/call', { 'content!': [{ 'type!': oneOf(...contentShapes.keys()) }], isError: flag }],
  ['completion/complete', { 'completion!': { 'values!': [text], hasMore: flag } }],
]);

export const resultShape = liveRequirement({
  id: 'compliance/result-shape',
  level: 'MUST',
  page: 'schema',
  summary: 'Results have the fields that their method requires.',
  help:
    'Clients validate each result, and turn one of the wrong shape into an error that hides what ' +
    'the server meant to say. Correct the field that the finding names. A tool result needs a ' +
    '`content` array of typed blocks, even when it reports an error.',
  check(context) {
    const { fault } = context;
    for (const { method, result, response } of answersOf(context).flatMap(throughTask)) {
      if (!isComplete(result)) continue;
      const found = [...mismatches(result, resultShapes.get(method) ?? {})];
      for (const block of method === 'tools/call' ? asArray(result.content) : []) {
        const { type } = asObject(block);
        const shape = typeof type === 'string' ? contentShapes.get(type) : undefined;
        if (shape) found.push(...mismatches(block, shape, ['content', 0]));
      }
      for (const { message, severity } of found) {
        fault({ message: `In a result of \`${method}\`, ${message}`, severity, sent: response });
      }
    }
  },
});

/** The result of a call that ran as a task comes in answer to a later request. */
function throughTask(answer: Answer): Answer[] {
  const { method, request, result } = answer;
  if (asObject(request.params).task !== undefined && isObject(result.task)) return [];
  const ofCall = method === 'tasks/get' ? result.result : method === 'tasks/result' && result;
  return [isObject(ofCall) ? { ...answer, method: 'tools/call', result: ofCall } : answer];
}
