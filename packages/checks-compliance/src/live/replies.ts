import {
  asObject,
  entriesOf,
  errorCodeOf,
  type Contract,
  type Ending,
  type HttpResponse,
  type Reply,
} from '@mcpward/model';
import { isComplete } from './exchanges';

export function isServed(reply: Reply): boolean {
  return reply.result !== undefined && reply.error === undefined;
}

/** Whether a reply has this error code and, if it came over HTTP, this status. */
export function isRefusal(reply: Reply, code: number, status: number): boolean {
  return errorCodeOf(reply) === code && (reply.http?.status ?? status) === status;
}

/** A reply as evidence, with its HTTP status if it has one. */
export function shown(reply: Reply): string {
  const { http, text } = reply;
  // Over HTTP+SSE the reply comes apart from the POST, whose 202 says nothing about it.
  return !http || (http.status === 202 && text) ? text : `HTTP ${http.status} ${text}`.trim();
}

export function shownResponse({ status, body }: HttpResponse): string {
  return `HTTP ${status} ${body}`.trim();
}

/** How a `tools/call` ended. It is `undecided` if it did not, or if the server never saw it. */
export type Layer = 'success' | 'tool error' | 'protocol error' | 'HTTP error' | 'undecided';

export function layerOf(reply: Ending): Layer {
  if (reply.unfinished || [401, 403].includes(reply.http?.status ?? 0)) return 'undecided';
  if (reply.error !== undefined) return 'protocol error';
  if (reply.result === undefined) return 'HTTP error';
  const result = asObject(reply.result);
  if (!isComplete(result)) return 'undecided';
  if (result.isError) return 'tool error';
  // The answers may have made up for what the arguments lacked.
  return reply.gaveInput ? 'undecided' : 'success';
}

export const undecided = 'the server wanted input, a capability or authorization first';

/** A name that is not part of any that the server lists, in any letter case. */
export function inventedName(contract: Contract): string {
  const listed = entriesOf(contract).map(({ subject }) => subject.name.toLowerCase());
  const stem = 'mcpward-no-such-name';
  const alike = new Set(listed.flatMap((name) => name.match(/mcpward-no-such-name-\d{6}/g) ?? []));
  let serial = 100_000;
  while (alike.has(`${stem}-${serial}`)) serial += 1;
  return `${stem}-${serial}`;
}
