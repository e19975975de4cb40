import { isDeepStrictEqual } from 'node:util';
import {
  Client,
  Handshake,
  ignore,
  type Opening,
  type Settings,
} from '@mcpward/client-probe/internal';
import { asObject, McpwardError, metaKeys, type Contract, type JsonObject } from '@mcpward/model';
import type { GuardClient } from './options';
import { isRevision } from './reviewed/responses';
import type { ServerSide } from './wire/server-side';

const { clientInfo, protocolVersion, clientCapabilities } = metaKeys;

/** The guard's own conversation with the server: the probe's client, in its client's name and revision. */
export class Session {
  client: GuardClient | undefined;
  private probe: Client | undefined;
  /** The latest `initialize`, which gives nothing if it fails. */
  private handshake: Promise<unknown> | undefined;
  /** Set if the conversation is stateless. */
  private meta: JsonObject | undefined;

  constructor(private readonly server: ServerSide) {}

  get isStateless(): boolean {
    return this.meta !== undefined;
  }

  /** Gives the server's result. The guard ends the handshake itself, since a server lists nothing before that. */
  initialize(params: JsonObject): Promise<JsonObject> {
    const opened = this.shakeHands(params);
    this.handshake = opened.catch(ignore);
    return opened;
  }

  /** Opens a stateless conversation as whoever sent these `params`, and gives the server's result. */
  async discover(params: JsonObject): Promise<JsonObject> {
    const given = asObject(params._meta);
    const meta = Object.fromEntries(
      [protocolVersion, clientCapabilities, clientInfo].map((key) => [key, given[key]]),
    );
    const settings = this.settingsAs(meta);
    const opening = await this.describe(meta, settings);
    // A client that tired of waiting for this has begun the old way.
    if (!(await this.handshake))
      this.adopt(opening, settings, meta[clientInfo], meta[clientCapabilities]);
    return opening.result;
  }

  /** Whether the conversation is open for a stateless request with these `params`. */
  speaksFor(params: JsonObject): boolean {
    const { meta, client } = this;
    if (!meta) return client !== undefined;
    const isSame = (key: string): boolean =>
      isDeepStrictEqual(asObject(params._meta)[key], meta[key]);
    return isSame(protocolVersion) && isSame(clientCapabilities);
  }

  async capture(): Promise<Contract> {
    const { meta, probe } = this;
    if (!probe) throw new McpwardError('The conversation with the server is not open.');
    if (meta) {
      // A stateless server can describe itself anew at any time.
      const settings = this.settingsAs(meta);
      const opening = await this.describe(meta, { ...settings, connectMs: settings.callMs });
      if (meta === this.meta) probe.reopen(opening, settings);
      probe.subscribe();
    }
    return probe.capture();
  }

  private async shakeHands(params: JsonObject): Promise<JsonObject> {
    const settings = this.settingsAs(params);
    const opening = await new Handshake(this.server.peer, settings).shakeHands(
      String(params.protocolVersion),
    );
    // The client is told the revision, so it must hold no text of the server's choosing.
    if (!isRevision(opening.protocolVersion)) {
      throw new McpwardError('The server answered initialize with a revision that is no date.');
    }
    this.adopt(opening, settings, params.clientInfo, params.capabilities);
    return { ...opening.result, protocolVersion: opening.protocolVersion };
  }

  private describe(meta: JsonObject, settings: Settings): Promise<Opening> {
    return new Handshake(this.server.peer, settings).discover(String(meta[protocolVersion]), {
      strictly: true,
    });
  }

  private settingsAs(introduction: JsonObject): Settings {
    return { ...this.server.settings, introduction };
  }

  private adopt(opening: Opening, settings: Settings, info: unknown, capabilities: unknown): void {
    this.probe ??= new Client(this.server.peer, opening, settings);
    this.probe.reopen(opening, settings);
    this.meta = opening.stateless ? settings.introduction : undefined;
    const { name } = asObject(info);
    this.client = {
      ...(typeof name === 'string' && { name }),
      protocol: opening.protocolVersion,
      capabilities: asObject(capabilities),
    };
  }
}
