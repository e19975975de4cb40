import { idOf, isObject, type Connection, type JsonObject } from '@mcpward/model';
import type { LiveCheck } from '../requirement';
import { connectionsOf } from './side-connections';
import { isResponse, messagesOf, passagesOf, triedOtherEra } from './wire';

export interface Exchange {
  request: JsonObject;
  response: JsonObject;
}

/**
 * Each answered request, on the connection and on its spares. What a server says about text that
 * was no request is left out, so that no rule blames it for the echo of an odd probe.
 */
export function exchangesOf(context: LiveCheck): Exchange[] {
  return connectionsOf(context)
    .flatMap(pairUp)
    .filter(({ request }) => !triedOtherEra(request, context.connection));
}

export interface Answer extends Exchange {
  method: string;
  result: JsonObject;
}

/** The exchanges that ended in a result. */
export function answersOf(context: LiveCheck): Answer[] {
  return exchangesOf(context).flatMap(({ request, response }) => {
    const { result } = response;
    return isObject(result) ? { request, response, result, method: String(request.method) } : [];
  });
}

/** Whether a result is the thing asked for, and not a request for input or an extension's. */
export function isComplete({ resultType = 'complete' }: JsonObject): boolean {
  return resultType === 'complete';
}

/** A test for responses whose id, if they have one, is that of no request sent so far. */
export function isUnaskedOn({ wire }: Connection): (message: JsonObject) => boolean {
  const asked = new Set(messagesOf(wire, 'sent').map(idOf));
  return (message) => isResponse(message) && !(idOf(message) && asked.has(idOf(message)));
}

function pairUp({ wire }: Connection): Exchange[] {
  const requests = new Map<string, JsonObject>();
  const exchanges: Exchange[] = [];
  for (const { direction, message } of passagesOf(wire)) {
    const id = idOf(message);
    if (id === undefined) continue;
    const request = requests.get(id);
    if (direction === 'sent' && typeof message.method === 'string') {
      requests.set(id, message);
    } else if (direction === 'received' && isResponse(message) && request) {
      exchanges.push({ request, response: message });
    }
  }
  return exchanges;
}
