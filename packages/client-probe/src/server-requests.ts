import { asObject, errorCodes, type Answers, type JsonObject } from '@mcpward/model';

interface Responder {
  /** The capability without which a server may not ask. */
  needs?: keyof Answers;
  respond: (params: JsonObject, answers: Answers) => JsonObject;
}

/** With no answers, these are what a client with nobody at the keyboard says. */
const responders = new Map<unknown, Responder>([
  ['ping', { respond: () => ({ result: {} }) }],
  ['roots/list', { needs: 'roots', respond: listRoots }],
  ['elicitation/create', { needs: 'elicitation', respond: fillForm }],
  ['sampling/createMessage', { needs: 'sampling', respond: sample }],
]);

/** The `result` or `error` for a request from the server. */
export function answerTo(
  { method, params }: JsonObject,
  capabilities: JsonObject,
  answers: Answers = {},
): JsonObject {
  const responder = responders.get(method);
  if (responder && (responder.needs === undefined || capabilities[responder.needs])) {
    return responder.respond(asObject(params), answers);
  }
  return { error: { code: errorCodes.methodNotFound, message: 'Method not found' } };
}

function listRoots(_params: JsonObject, { roots = [] }: Answers): JsonObject {
  return { result: { roots: roots.map((uri) => ({ uri })) } };
}

function fillForm(params: JsonObject, { elicitation = 'decline' }: Answers): JsonObject {
  if (typeof elicitation === 'string') return { result: { action: elicitation } };
  // Nobody is there to open the address.
  if (params.mode === 'url') return { result: { action: 'decline' } };
  const fields = asObject(asObject(params.requestedSchema).properties);
  const filled = Object.entries(elicitation).filter(([name]) => Object.hasOwn(fields, name));
  return { result: { action: 'accept', content: Object.fromEntries(filled) } };
}

function sample(_params: JsonObject, { sampling: text }: Answers): JsonObject {
  if (text === undefined) return { error: { code: -1, message: 'Sampling was declined' } };
  const content = { type: 'text', text };
  return { result: { role: 'assistant', content, model: 'mcpward', stopReason: 'endTurn' } };
}
