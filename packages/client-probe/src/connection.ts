import { setMaxListeners } from 'node:events';
import {
  asObject,
  belongsToApp,
  declaresSkills,
  McpwardError,
  withoutUsualExtensions,
  type Connection,
  type Contract,
  type Ending,
  type FollowOptions,
  type HttpResponse,
  type JsonObject,
  type OpenOptions,
  type Reply,
  type RequestOptions,
  type Tool,
  type WireEvent,
} from '@mcpward/model';
import { tryParseJson, type RawOptions } from '@mcpward/model/internal';
import { Client } from './client';
import type { Line } from './follow/errand';
import { follow } from './follow/follow';
import { openConversation, openSilently, type Conversation } from './open';
import type { Peer } from './peer';
import type { Settings } from './settings';
import { isHttp, isReusable, type Target } from './target';
import { ignore } from './wait';

export class LiveConnection implements Connection {
  readonly endpointOrigin: string | undefined;
  readonly endpointPath: string | undefined;
  readonly protocolVersion: string;
  readonly handshake: JsonObject;
  readonly wire: readonly WireEvent[];

  private readonly peer: Peer;
  private readonly client: Client;
  private readonly line: Line;
  private captured: Contract | undefined;
  private readonly others = new Set<Promise<Connection>>();
  /** Ends the other connections, including those still opening. */
  private readonly lifetime = new AbortController();

  static async open(target: Target, settings: Settings, handshake = true): Promise<LiveConnection> {
    const conversation = await (handshake ? openConversation : openSilently)(target, settings);
    const { transport } = await conversation.peer.channel;
    const connection = new LiveConnection(transport, conversation, target, settings);
    if (settings.settleMs) connection.client.subscribe();
    return connection;
  }

  private constructor(
    readonly transport: Connection['transport'],
    { peer, opening }: Conversation,
    private readonly target: Target,
    private readonly settings: Settings,
  ) {
    this.peer = peer;
    this.client = new Client(peer, opening, settings);
    const url = isHttp(target) ? new URL(target.url) : undefined;
    this.endpointOrigin = url?.origin;
    this.endpointPath = url?.pathname;
    this.protocolVersion = opening.protocolVersion;
    this.handshake = opening.result;
    this.wire = peer.wire.events;
    this.line = {
      request: (...request) => this.request(...request),
      pause: (ms) => peer.pause(ms),
      stateless: opening.stateless,
      callMs: settings.callMs,
      clientCapabilities: settings.capabilities,
      serverCapabilities: asObject(opening.result.capabilities),
      toolNamed: async (name) =>
        (this.captured ?? (await this.capture())).tools?.find(
          (tool) => asObject(tool).name === name,
        ),
    };
    setMaxListeners(0, this.lifetime.signal);
    settings.signal?.addEventListener('abort', this.endOthers);
  }

  get endReason(): McpwardError | undefined {
    return this.peer.endReason;
  }

  request(method: string, params?: JsonObject, options?: RequestOptions): Promise<Reply> {
    return this.client.request(method, params, options);
  }

  async follow(method: string, params?: JsonObject, options: FollowOptions = {}): Promise<Ending> {
    const { answers } = options;
    if (answers) this.peer.answers = answers;
    try {
      return await follow(this.line, method, params, options);
    } finally {
      if (answers) this.peer.answers = undefined;
    }
  }

  notify(method: string, params?: JsonObject): Promise<HttpResponse | undefined> {
    return this.peer.notify(method, params);
  }

  sendRaw(text: string, options?: RawOptions): Promise<HttpResponse | undefined> {
    return this.peer.send({ text, value: tryParseJson(text) }, options);
  }

  async capture(): Promise<Contract> {
    const contract = await this.client.capture();
    const fallbackTools = await this.fallbackToolsOf(contract);
    return (this.captured = fallbackTools.length > 0 ? { ...contract, fallbackTools } : contract);
  }

  /** A server with skills or views is expected to adapt its tools to a client that has no use for them. */
  private async fallbackToolsOf(contract: Contract): Promise<Tool[]> {
    const usesExtensions = declaresSkills(contract) || contract.tools?.some(belongsToApp);
    const capabilities = withoutUsualExtensions(this.settings.capabilities);
    if (!usesExtensions || !capabilities) return [];
    const { captureFallbackTools } = await import('./served/capture');
    return captureFallbackTools(this, capabilities, contract);
  }

  async openAnother(options: OpenOptions = {}): Promise<Connection> {
    const { target, settings } = this;
    if (!isReusable(target)) {
      throw new McpwardError('A server object or a transport carries only one connection.', {
        remedy: 'Pass `connect` a function that builds the server.',
      });
    }
    const { clientName = settings.clientInfo.name, handshake = true } = options;
    const known = options.protocol === undefined || (options.protocol === 'auto' && !handshake);
    const opening = LiveConnection.open(
      isHttp(target) && this.transport === 'sse' ? { ...target, transport: 'sse' } : target,
      {
        ...settings,
        signal: this.lifetime.signal,
        ignoresUnknownMethods: this.peer.ignoresUnknownMethods,
        clientInfo: { ...settings.clientInfo, name: clientName },
        capabilities: options.capabilities ?? settings.capabilities,
        protocol: known ? this.protocolVersion : (options.protocol ?? 'auto'),
      },
      handshake,
    );
    this.others.add(opening);
    return opening;
  }

  async close({ graceMs }: { graceMs?: number } = {}): Promise<void> {
    this.endOthers();
    const others = [...this.others].map(async (other) => (await other.catch(ignore))?.close());
    await Promise.all([this.peer.close(graceMs), ...others]);
  }

  private readonly endOthers = (): void => {
    const { signal } = this.settings;
    signal?.removeEventListener('abort', this.endOthers);
    this.lifetime.abort(signal?.reason ?? new McpwardError('The connection was closed.'));
  };
}
