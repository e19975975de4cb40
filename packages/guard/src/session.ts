import { isDeepStrictEqual } from 'node:util';
import {
  captureLists,
  describeServer,
  ignore,
  messageFrom,
  refusalOf,
  refuseRepeatedKey,
  subscriptionFor,
  within,
} from '@mcpward/client-probe/internal';
import {
  asObject,
  isObject,
  McpwardError,
  metaKeys,
  type Contract,
  type JsonObject,
} from '@mcpward/model';
import type { GuardClient, GuardOptions } from './options';
import { isRevision } from './reviewed/responses';
import type { ServerReply, ServerSide } from './wire/server-side';

/** The server would not open the conversation as the client asked. */
export class OpeningRefused extends McpwardError {
  constructor(
    method: string,
    readonly reply: ServerReply,
  ) {
    const refusal = refusalOf(method, reply);
    super(refusal.message, refusal);
  }
}

/** The guard's own conversation with the server, held in the client's name and revision. */
export class Session {
  client: GuardClient | undefined;
  private initializeResult: JsonObject = {};
  /** The latest `initialize`, which gives nothing if it fails. */
  private handshake: Promise<unknown> | undefined;
  /** Set if the conversation is stateless. */
  private meta: JsonObject | undefined;
  private isListening = false;
  private readonly connectMs: number;
  private readonly callMs: number;

  constructor(
    private readonly server: ServerSide,
    timeouts: GuardOptions['timeouts'],
  ) {
    this.connectMs = timeouts?.connectMs ?? 60_000;
    this.callMs = timeouts?.callMs ?? 30_000;
  }

  get isStateless(): boolean {
    return this.meta !== undefined;
  }

  /** Gives the server's result. The guard ends the handshake itself, since a server lists nothing before that. */
  initialize(params: JsonObject): Promise<JsonObject> {
    const opening = this.shakeHands(params);
    this.handshake = opening.catch(ignore);
    return opening;
  }

  /** Opens a stateless conversation as whoever sent these `params`, and gives the server's result. */
  async discover(params: JsonObject): Promise<JsonObject> {
    const given = asObject(params._meta);
    const { clientInfo, protocolVersion, clientCapabilities } = metaKeys;
    const meta = Object.fromEntries(
      [protocolVersion, clientCapabilities, clientInfo].map((key) => [key, given[key]]),
    );
    const result = await this.describe(meta, this.connectMs);
    // A client that tired of waiting for this has begun the old way.
    if (await this.handshake) return result;
    this.meta = meta;
    this.client = describeClient(meta[clientInfo], meta[protocolVersion], meta[clientCapabilities]);
    return result;
  }

  /** Whether the conversation is open for a stateless request with these `params`. */
  speaksFor(params: JsonObject): boolean {
    const { meta, client } = this;
    if (!meta) return client !== undefined;
    const isSame = (key: string): boolean =>
      isDeepStrictEqual(asObject(params._meta)[key], meta[key]);
    return isSame(metaKeys.protocolVersion) && isSame(metaKeys.clientCapabilities);
  }

  async capture(): Promise<Contract> {
    const { meta, callMs, client } = this;
    const result = meta ? await this.describe(meta, callMs) : this.initializeResult;
    if (meta) this.listen(meta, result.capabilities);
    const request = (method: string, params?: JsonObject): Promise<ServerReply> =>
      this.server.request(method, meta ? { ...params, _meta: meta } : params, callMs);
    return {
      ...describeServer({
        stateless: meta !== undefined,
        protocolVersion: client?.protocol ?? '',
        result,
      }),
      ...(await captureLists({ request }, result.capabilities)),
    };
  }

  private async shakeHands(params: JsonObject): Promise<JsonObject> {
    const reply = await this.server.request('initialize', params, this.connectMs);
    refuseRepeatedKey('initialize', reply);
    const result = asObject(reply.result);
    if (!isRevision(result.protocolVersion)) throw new OpeningRefused('initialize', reply);
    const initialized = messageFrom({ jsonrpc: '2.0', method: 'notifications/initialized' });
    await within(this.callMs, this.server.send(initialized));
    this.meta = undefined;
    this.initializeResult = result;
    this.client = describeClient(params.clientInfo, result.protocolVersion, params.capabilities);
    return result;
  }

  private async describe(meta: JsonObject, timeoutMs: number): Promise<JsonObject> {
    const reply = await this.server.request('server/discover', { _meta: meta }, timeoutMs);
    refuseRepeatedKey('server/discover', reply);
    // An older server may answer any method with an empty result.
    if (isObject(reply.result) && isObject(reply.result.capabilities)) return reply.result;
    throw new OpeningRefused('server/discover', reply);
  }

  /** A stateless server announces changes only to those who ask. If it stops, the next check asks again. */
  private listen(meta: JsonObject, capabilities: unknown): void {
    const notifications = subscriptionFor(capabilities);
    if (this.isListening || Object.keys(notifications).length === 0) return;
    this.isListening = true;
    void this.server
      .request('subscriptions/listen', { notifications, _meta: meta }, Infinity)
      .catch(ignore)
      .then(() => (this.isListening = false));
  }
}

function describeClient(info: unknown, protocol: unknown, capabilities: unknown): GuardClient {
  const { name } = asObject(info);
  return {
    ...(typeof name === 'string' && { name }),
    protocol: String(protocol),
    capabilities: asObject(capabilities),
  };
}
