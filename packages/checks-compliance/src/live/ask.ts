// A server may ignore a request. Once it has answered a later one, there is little use in waiting.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  asObject,
  contractLists,
  isStateless,
  type Connection,
  type JsonObject,
  type Reply,
  type RequestOptions,
} from '@mcpward/model';
import { messagesOf } from './wire';

interface Patience {
  /** How long a reply may take before a later request is sent. */
  firstMs: number;
  /** How long it may lag behind the answer to that, besides twice the time which that took. */
  lagMs: number;
}

const usual: Patience = { firstMs: 1000, lagMs: 4000 };
const brief: Patience = { firstMs: 50, lagMs: 150 };

/** Connections to a server that is known to ignore the methods which it lacks. */
const ignoring = new WeakSet<Connection>();

/** Lets a further connection go by what the first one has shown of the server. */
export function learnFrom(first: Connection, further: Connection): void {
  if (patienceWith(first) === brief) ignoring.add(further);
}

/** The cheapest request that every server of the connection's era must answer. */
export function cheapMethod({ protocolVersion }: Connection): string {
  return isStateless(protocolVersion) ? 'server/discover' : 'ping';
}

/** Resolves once the server has answered a new request, and rejects if it is gone or hangs. */
export async function roundTrip(connection: Connection): Promise<void> {
  const reply = connection.request(cheapMethod(connection));
  if (await within(patienceWith(connection).firstMs, reply)) return;
  // Some servers lack even `ping`.
  await Promise.race([reply, connection.request(listMethod(connection))]);
}

/** Sends a request for something that the server declares. `undefined` means that it was ignored. */
export function ask(
  connection: Connection,
  method: string,
  params?: JsonObject,
  options?: RequestOptions,
): Promise<Reply | undefined> {
  return unlessIgnored(connection, connection.request(method, params, options), usual);
}

/** The same for a method that takes no work, and that the server may not have at all. */
export async function tryMethod(
  connection: Connection,
  method: string,
): Promise<Reply | undefined> {
  const asking = connection.request(method);
  const reply = await unlessIgnored(connection, asking, patienceWith(connection));
  if (!reply) ignoring.add(connection);
  return reply;
}

/** Waits for something to show on the wire, but not for long once a later request is answered. */
export async function waitFor(connection: Connection, hasArrived: () => boolean): Promise<void> {
  const start = performance.now();
  await roundTrip(connection);
  const end = performance.now();
  const deadline = end + patienceWith(connection).firstMs + 2 * (end - start);
  while (!hasArrived() && performance.now() < deadline) await sleep(20);
}

function patienceWith(connection: Connection): Patience {
  return ignoring.has(connection) || ignoredDiscovery(connection) ? brief : usual;
}

function ignoredDiscovery({ wire, transport }: Connection): boolean {
  const discovery = messagesOf(wire, 'sent').find(({ method }) => method === 'server/discover');
  if (!discovery || transport === 'http') return false;
  return !messagesOf(wire, 'received').some(({ id }) => id === discovery.id || id === null);
}

function listMethod({ handshake }: Connection): string {
  const declared = asObject(handshake.capabilities);
  return contractLists.find(({ capability }) => declared[capability])?.method ?? 'tools/list';
}

async function unlessIgnored(
  connection: Connection,
  reply: Promise<Reply>,
  { firstMs, lagMs }: Patience,
): Promise<Reply | undefined> {
  const prompt = await within(firstMs, reply);
  if (prompt) return prompt;
  const start = performance.now();
  await Promise.race([reply, roundTrip(connection)]);
  return within(lagMs + 2 * (performance.now() - start), reply);
}

async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([promise, sleep(ms, undefined, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}
