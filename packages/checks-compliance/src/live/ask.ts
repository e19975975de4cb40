// A server may ignore a request. Once it has answered a later one, there is little use in waiting.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  asObject,
  contractLists,
  isStateless,
  type Connection,
  type Ending,
  type JsonObject,
  type Reply,
  type RequestOptions,
} from '@mcpward/model';
import type { LiveCheck } from '../requirement';
import { messagesOf } from './wire';

interface Patience {
  /** How long a reply may take before a later request is sent. */
  firstMs: number;
  /** How long it may lag behind the answer to that, besides twice the time which that took. */
  lagMs: number;
}

type Server = Pick<LiveCheck, 'connection' | 'probing'>;

const usual: Patience = { firstMs: 1000, lagMs: 4000 };
const brief: Patience = { firstMs: 50, lagMs: 150 };

/** The cheapest request that every server of the connection's era must answer. */
export function cheapMethod({ protocolVersion }: Connection): string {
  return isStateless(protocolVersion) ? 'server/discover' : 'ping';
}

/** Resolves once the server has answered a new request, and rejects if it is gone or hangs. */
export function roundTrip(server: Server, connection = server.connection): Promise<void> {
  return anyAnswer(connection, patienceWith(server));
}

async function anyAnswer(connection: Connection, { firstMs }: Patience): Promise<void> {
  const reply = connection.request(cheapMethod(connection));
  if (await within(firstMs, reply)) return;
  // Some servers lack even `ping`.
  await Promise.race([reply, connection.request(listMethod(connection))]);
}

/** Follows a request that takes no work to its end. `undefined` means that it was ignored. */
export function askToEnd(
  connection: Connection,
  method: string,
  params: JsonObject,
): Promise<Ending | undefined> {
  return unlessIgnored(connection, connection.follow(method, params), usual);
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
  server: Server,
  connection: Connection,
  method: string,
): Promise<Reply | undefined> {
  const asking = connection.request(method);
  const reply = await unlessIgnored(connection, asking, patienceWith(server));
  if (!reply) server.probing.ignoresMethods = true;
  return reply;
}

/** Waits for something to show on the wire, but not for long once a later request is answered. */
export async function waitFor(
  server: Server,
  connection: Connection,
  hasArrived: () => boolean,
): Promise<void> {
  const start = performance.now();
  await roundTrip(server, connection);
  const end = performance.now();
  const deadline = end + patienceWith(server).firstMs + 2 * (end - start);
  while (!hasArrived() && performance.now() < deadline) await sleep(20);
}

function patienceWith({ connection, probing }: Server): Patience {
  return probing.ignoresMethods || ignoredDiscovery(connection) ? brief : usual;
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

async function unlessIgnored<Answer>(
  connection: Connection,
  reply: Promise<Answer>,
  patience: Patience,
): Promise<Answer | undefined> {
  const { firstMs, lagMs } = patience;
  const prompt = await within(firstMs, reply);
  if (prompt) return prompt;
  const start = performance.now();
  await Promise.race([reply, anyAnswer(connection, patience)]);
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
