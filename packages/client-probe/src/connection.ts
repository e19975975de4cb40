import { setMaxListeners } from 'node:events';
import {
  asObject,
  McpwardError,
  type Connection,
  type Contract,
  type HttpResponse,
  type JsonObject,
  type OpenOptions,
  type Reply,
  type RequestOptions,
  type WireEvent,
} from '@mcpward/model';
import { tryParseJson, type RawOptions } from '@mcpward/model/internal';
import { messageFrom } from './channel/messages';
import { ContractReader } from './contract-reader';
import { NoAnswerError } from './errors';
import { subscriptionFor } from './list-changes';
import { captureLists } from './lists';
import { openConversation, openSilently, type Conversation } from './open';
import { statelessMeta, type Opening } from './opening';
import type { Peer } from './peer';
import type { Settings } from './settings';
import { isHttp, isReusable, type Target } from './target';
import { ignore } from './wait';

export class LiveConnection implements Connection {
  readonly endpointPath: string | undefined;
  readonly protocolVersion: string;
  readonly handshake: JsonObject;
  readonly wire: readonly WireEvent[];

  private readonly peer: Peer;
  private readonly opening: Opening;
  private readonly reader: ContractReader;
  private readonly others = new Set<Promise<Connection>>();
  /** Ends the other connections, including those still opening. */
  private readonly lifetime = new AbortController();
  private toolsListed = false;

  static async open(target: Target, settings: Settings, handshake = true): Promise<LiveConnection> {
    const conversation = await (handshake ? openConversation : openSilently)(target, settings);
    const { transport } = await conversation.peer.channel;
    const connection = new LiveConnection(transport, conversation, target, settings);
    if (settings.settleMs && connection.opening.stateless) connection.subscribe();
    return connection;
  }

  private constructor(
    readonly transport: Connection['transport'],
    { peer, opening }: Conversation,
    private readonly target: Target,
    private readonly settings: Settings,
  ) {
    this.peer = peer;
    this.opening = opening;
    this.endpointPath = isHttp(target) ? new URL(target.url).pathname : undefined;
    this.protocolVersion = opening.protocolVersion;
    this.handshake = opening.result;
    this.wire = peer.wire.events;
    setMaxListeners(0, this.lifetime.signal);
    settings.signal?.addEventListener('abort', this.endOthers);
    this.reader = new ContractReader({ peer, opening }, settings, this);
  }

  get endReason(): McpwardError | undefined {
    return this.peer.endReason;
  }

  async request(method: string, params?: JsonObject, options: RequestOptions = {}): Promise<Reply> {
    const statelessHttp = this.opening.stateless && this.transport === 'http';
    if (method === 'tools/list') this.toolsListed = true;
    if (method === 'tools/call' && statelessHttp && !this.toolsListed) {
      // The channel learns from the list which arguments to repeat as headers.
      await captureLists(this, {}).catch(ignore);
    }

    const id = options.id ?? this.peer.newId();
    const complete = this.withMeta(method, params, options.meta);
    // With no handshake before it, the first request waits for the server to start.
    const { timeoutMs = this.wire.length === 0 ? this.settings.connectMs : undefined } = options;
    try {
      return await this.peer.request(method, complete, { ...options, id, timeoutMs });
    } catch (error) {
      // On stateless HTTP, closing the response was the cancellation.
      if (error instanceof NoAnswerError && !statelessHttp && method !== 'initialize') {
        const cancellation = { requestId: id, reason: 'Timed out' };
        this.notify('notifications/cancelled', cancellation).catch(ignore);
      }
      throw error;
    }
  }

  notify(method: string, params?: JsonObject): Promise<HttpResponse | undefined> {
    return this.peer.notify(method, params);
  }

  sendRaw(text: string, options?: RawOptions): Promise<HttpResponse | undefined> {
    return this.peer.send({ text, value: tryParseJson(text) }, options);
  }

  capture(): Promise<Contract> {
    return this.reader.capture();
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

  private withMeta(
    method: string,
    params?: JsonObject,
    replaced?: JsonObject,
  ): JsonObject | undefined {
    const stateless = this.opening.stateless && method !== 'initialize';
    if (!stateless && !replaced) return params;
    const meta = Object.entries({
      ...(stateless && statelessMeta(this.protocolVersion, this.settings)),
      ...asObject(params?._meta),
      ...replaced,
    });
    return { ...params, _meta: Object.fromEntries(meta.filter(([, value]) => value !== null)) };
  }

  /** A stateless server announces changes only to those who ask. */
  private subscribe(): void {
    const notifications = subscriptionFor(this.handshake.capabilities);
    if (Object.keys(notifications).length === 0) return;
    const method = 'subscriptions/listen';
    const params = this.withMeta(method, { notifications });
    const request = messageFrom({ jsonrpc: '2.0', id: this.peer.newId(), method, params });
    this.peer.send(request, { timeoutMs: Infinity }).catch(ignore);
  }
}
