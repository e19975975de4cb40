// A probe that could upset a server stays off the connection that the other checks share.
import { isStateless, McpwardError, type Connection, type OpenOptions } from '@mcpward/model';
import type { LiveCheck } from '../requirement';
import { ask, roundTrip } from './ask';

type Probe = (side: Connection) => Promise<void>;

/** The first connection, and the spares opened so far. */
export function connectionsOf({ connection, probing }: LiveCheck): Connection[] {
  const spares = probing.spares.flatMap((spare) => (spare instanceof McpwardError ? [] : spare));
  return [connection, ...spares];
}

/**
 * A second connection like the first. Starting a server can take seconds, so a spare is used for as
 * long as it survives. If the server allows none, the rule is skipped.
 */
export async function spareFor(context: LiveCheck): Promise<Connection | undefined> {
  const { connection, probing, skip } = context;
  let spare = probing.spares.at(-1);
  if (!spare || (!(spare instanceof McpwardError) && spare.endReason)) {
    spare = await orFailure(openSpare(connection));
    probing.spares.push(spare);
  }
  if (!(spare instanceof McpwardError)) return spare;
  // A server that runs only once at a time is fine. One that is gone must not pass as skipped.
  await roundTrip(context);
  skip(`Needs a second connection, which could not be opened: ${spare.message}`);
  return undefined;
}

async function openSpare(connection: Connection): Promise<Connection> {
  const spare = await connection.openAnother();
  // Until its first ordinary request, a dual-era server can take an odd one for a legacy client's.
  if (isStateless(spare.protocolVersion)) await ask(spare, 'tools/list');
  return spare;
}

/** Runs a probe on the spare. A server that does not survive `provocation` breaks the rule. */
export async function onSpare(
  context: LiveCheck,
  provocation: string,
  probe: Probe,
): Promise<void> {
  const spare = await spareFor(context);
  if (!spare) return;
  const failure = await orFailure(probe(spare).then(() => roundTrip(context, spare)));
  if (!failure) return;
  await spare.close();
  await reportUpset(context, provocation, failure);
}

/** The same on a new connection, for a probe that must come first or that ends the session. */
export async function onFresh(
  context: LiveCheck,
  provocation: string,
  options: OpenOptions,
  probe: Probe,
): Promise<void> {
  // The spare shows that an ordinary second connection works, so that a failure is the probe's.
  if (!(await spareFor(context))) return;
  const failure = await orFailure(withAnother(context.connection, options, probe));
  if (failure) await reportUpset(context, provocation, failure);
}

export async function withAnother<T>(
  connection: Connection,
  options: OpenOptions,
  use: (another: Connection) => Promise<T>,
): Promise<T> {
  const another = await connection.openAnother(options);
  try {
    return await use(another);
  } finally {
    await another.close();
  }
}

/** Gives a failure of the server as a value. A bug of ours still throws. */
export async function orFailure<T>(attempt: Promise<T>): Promise<T | McpwardError> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof McpwardError) return error;
    throw error;
  }
}

async function reportUpset(
  context: LiveCheck,
  provocation: string,
  failure: McpwardError,
): Promise<void> {
  const { connection, fault, cannotCheck } = context;
  if (connection.endReason) throw connection.endReason;
  const evidence = [failure.message, failure.evidence].filter(Boolean).join('\n');
  // If the first connection fails too, as under a rate limit, the probe may not be to blame.
  const outage = await orFailure(roundTrip(context));
  if (outage) {
    const message = `The server stopped working on every connection after ${provocation}.`;
    cannotCheck({ message, evidence, remedy: outage.remedy });
  } else {
    fault({ message: `The server stopped working after ${provocation}.`, evidence });
  }
}
