import {
  asObject,
  isMessage,
  isStateless,
  metaKeys,
  type Connection,
  type HttpExchange,
  type Irregularity,
  type JsonObject,
  type WireEvent,
} from '@mcpward/model';

type Wire = readonly WireEvent[];

export function isResponse(message: JsonObject): boolean {
  return !('method' in message);
}

export interface Passage {
  direction: 'sent' | 'received';
  message: JsonObject;
}

/** The messages in both directions, in order, with batches taken apart. */
export function passagesOf(wire: Wire): Passage[] {
  return wire.flatMap((event) => {
    if (event.type !== 'sent' && event.type !== 'received') return [];
    const messages = [event.message].flat().filter(isMessage);
    return messages.map((message) => ({ direction: event.type, message }));
  });
}

export function messagesOf(wire: Wire, direction: Passage['direction']): JsonObject[] {
  return passagesOf(wire)
    .filter((passage) => passage.direction === direction)
    .map(({ message }) => message);
}

export function httpExchangesOf(wire: Wire): HttpExchange[] {
  return wire.filter((event) => event.type === 'http');
}

/** The text of each irregularity of a kind. */
export function irregularitiesOf(wire: Wire, kind: Irregularity['kind']): string[] {
  return wire.flatMap((event) =>
    event.type === 'irregularity' && event.kind === kind ? event.text : [],
  );
}

/** Starts listening. The function that it returns gives what has been received since. */
export function listen(connection: Connection): () => JsonObject[] {
  const start = connection.wire.length;
  return () => messagesOf(connection.wire.slice(start), 'received');
}

/** The name and capabilities that we gave the server. */
export function clientOf({ wire, protocolVersion }: Connection): {
  name: unknown;
  capabilities: JsonObject;
} {
  const stateless = isStateless(protocolVersion);
  const opening = messagesOf(wire, 'sent').find(
    ({ method }) => method === openingMethod(protocolVersion),
  );
  const params = asObject(opening?.params);
  const meta = asObject(params._meta);
  return {
    name: asObject(stateless ? meta[metaKeys.clientInfo] : params.clientInfo).name,
    capabilities: asObject(stateless ? meta[metaKeys.clientCapabilities] : params.capabilities),
  };
}

export function openingMethod(protocolVersion: string): string {
  return isStateless(protocolVersion) ? 'server/discover' : 'initialize';
}

/** Whether a request only served to find out that the server is of the other era. */
export function triedOtherEra(request: unknown, { protocolVersion }: Connection): boolean {
  const method = isStateless(protocolVersion) ? 'initialize' : 'server/discover';
  return asObject(request).method === method;
}

/** The capability that a client must have declared to be sent a request. */
export function clientCapabilityFor(method: unknown): string | undefined {
  if (typeof method !== 'string') return undefined;
  return /^(roots|sampling|elicitation|tasks)\//.exec(method)?.[1];
}
