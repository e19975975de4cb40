// The specification has a server answer 404 to a session that it has forgotten. Many answer otherwise.
import { asObject, contractLists, errorCodes, type HttpResponse } from '@mcpward/model';
import { answerIn, methodOf } from '../channel/messages';
import { isHarmless } from '../repeat';
import { seeOther } from './network';

const aboutSession = /session|initiali[sz]/i;
/** The code that the TypeScript SDK gives to "Session not found". */
const sessionNotFound = -32001;
const refusals = [400, 401, 410];
const explained: unknown[] = [errorCodes.invalidParams, errorCodes.internal];
const lists: string[] = contractLists.map(({ method }) => method);

/** How the server answered one request. */
export interface Outcome {
  request: unknown;
  http?: HttpResponse;
  /** The JSON-RPC error that came in place of a result, as a whole message. */
  failure?: unknown;
}

export function isFailureOf(request: unknown, message: unknown): boolean {
  const { id = null, error } = asObject(message);
  return Boolean(error) && (id === null || answerIn(message, request) !== undefined);
}

/** A loss that is only `suspected` may be something else, such as a tool's own session at a website. */
export function sessionLoss({
  request,
  http,
  failure,
}: Outcome): 'stated' | 'suspected' | undefined {
  const { code, message } = asObject(asObject(failure).error);
  // Some servers give a 404 for an unknown method too.
  if (code === errorCodes.methodNotFound) return undefined;
  if (http?.status === 404) return 'stated';
  const isRefused = refusals.includes(http?.status ?? 0);
  const saysSo = code === sessionNotFound || aboutSession.test(String(message));
  if (saysSo || (isRefused && !answerIn(failure, request))) return 'suspected';
  // In other words than ours, it shows in that a plain list fails for no standard reason.
  const isList = http?.status === 200 && lists.includes(methodOf(request) ?? '');
  const isUnexplained = failure !== undefined && !explained.includes(code);
  return isUnexplained && (isRefused || isList) ? 'suspected' : undefined;
}

/** An error under the request's own id may come from its handler, which may have acted by then. */
export function mayRepeat({ request, http, failure }: Outcome): boolean {
  if (isHarmless(methodOf(request) ?? '')) return true;
  if (http?.redirectedBy === seeOther) return false;
  if (http?.status === 404) return true;
  return refusals.includes(http?.status ?? 0) && !answerIn(failure, request);
}
