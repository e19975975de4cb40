import { errorCodes, type JsonObject } from '@mcpward/model';

/** What a client with nobody at the keyboard says, for each capability that it may have declared. */
const answers = new Map<string, { needs?: string; answer: JsonObject }>([
  ['ping', { answer: { result: {} } }],
  ['roots/list', { needs: 'roots', answer: { result: { roots: [] } } }],
  ['elicitation/create', { needs: 'elicitation', answer: { result: { action: 'decline' } } }],
  [
    'sampling/createMessage',
    { needs: 'sampling', answer: { error: { code: -1, message: 'Sampling was declined' } } },
  ],
]);

/** The `result` or `error` for a request from the server. */
export function answerTo(method: string, capabilities: JsonObject): JsonObject {
  const known = answers.get(method);
  if (known && (known.needs === undefined || capabilities[known.needs])) return known.answer;
  return { error: { code: errorCodes.methodNotFound, message: 'Method not found' } };
}
