import {
  asObject,
  contractLists,
  type Content,
  type Contract,
  type JsonObject,
  type Reply,
  type RequestOptions,
} from '@mcpward/model';
import { declaresSkills, viewsNamedIn } from '@mcpward/model/internal';
import { NoAnswerError } from './errors';
import { ListChanges, subscriptionFor } from './list-changes';
import { captureLists, type ListSource } from './lists';
import { describeServer, statelessMeta, type Opening } from './opening';
import type { Peer } from './peer';
import { repeatIfLost } from './repeat';
import type { Settings } from './settings';
import { ignore } from './wait';

/** A server may announce a change after every listing. */
const mostListings = 4;
/** For a server that lists no tool yet, but says that this can change. Else nothing is checked. */
const lateToolsMs = 3000;

/** MCP after the handshake: requests as the revision wants them, and lists that may change as they are read. */
export class Client {
  private readonly changes = new ListChanges();
  /** The files of skills as last read. One is not read again while its digest is the one listed. */
  private skillFiles: readonly Content[] = [];
  private toolsListed = false;
  private isSubscribed = false;

  constructor(
    private readonly peer: Peer,
    private opening: Opening,
    private settings: Settings,
  ) {
    peer.onNotification = (method) => this.changes.note(method);
  }

  /** Goes on from a later handshake with the same peer. */
  reopen(opening: Opening, settings: Settings): void {
    this.opening = opening;
    this.settings = settings;
  }

  async request(method: string, params?: JsonObject, options: RequestOptions = {}): Promise<Reply> {
    if (method === 'tools/list') this.toolsListed = true;
    if (method === 'tools/call' && this.isStatelessHttp && !this.toolsListed) {
      // The channel learns from the list which arguments to repeat as headers.
      await captureLists(this, {}).catch(ignore);
    }
    const attempt = (): Promise<Reply> => this.requestOnce(method, params, options);
    // A probe that writes its own id or headers is there to see what they lead to.
    const isProbe = options.id !== undefined || options.headers !== undefined;
    return isProbe ? attempt() : repeatIfLost(method, attempt);
  }

  /** A stateless server announces changes only to those who ask. Asks again if it has stopped. */
  subscribe(): void {
    const { stateless, result } = this.opening;
    const notifications = subscriptionFor(result.capabilities);
    if (!stateless || this.isSubscribed || Object.keys(notifications).length === 0) return;
    this.isSubscribed = true;
    void this.request('subscriptions/listen', { notifications }, { timeoutMs: Infinity })
      .catch(ignore)
      .then(() => (this.isSubscribed = false));
  }

  async capture(): Promise<Contract> {
    const { settleMs } = this.settings;
    const first = await this.read(settleMs ?? 0);
    const mayBeEarly =
      first.tools?.length === 0 && 'toolsListChanged' in subscriptionFor(first.capabilities);
    const contract = mayBeEarly && settleMs === undefined ? await this.read(lateToolsMs) : first;
    if (!declaresSkills(contract) && viewsNamedIn(contract).length === 0) return contract;

    const { captureServed } = await import('./served/capture');
    const served = await captureServed(this.source(), contract, this.skillFiles);
    this.skillFiles = served.skillFiles ?? [];
    return { ...contract, ...served };
  }

  private get isStatelessHttp(): boolean {
    return this.opening.stateless && this.peer.transport === 'http';
  }

  private async requestOnce(
    method: string,
    params: JsonObject | undefined,
    options: RequestOptions,
  ): Promise<Reply> {
    const id = options.id ?? this.peer.newId();
    const complete = this.withMeta(method, params, options.meta);
    // With no handshake before it, the first request waits for the server to start.
    const { timeoutMs = this.peer.wire.isBlank ? this.settings.connectMs : undefined } = options;
    try {
      return await this.peer.request(method, complete, { ...options, id, timeoutMs });
    } catch (error) {
      // On stateless HTTP, closing the response was the cancellation.
      if (error instanceof NoAnswerError && !this.isStatelessHttp && method !== 'initialize') {
        const cancellation = { requestId: id, reason: 'Timed out' };
        this.peer.notify('notifications/cancelled', cancellation).catch(ignore);
      }
      throw error;
    }
  }

  private source(): ListSource {
    const { peer } = this;
    return {
      request: (method, params) => this.request(method, params),
      onIrregularity: (event) => peer.wire.addUnasked(event.kind, event, 0),
      ignoresUnknownMethods: peer.ignoresUnknownMethods,
    };
  }

  private async read(settleMs: number): Promise<Contract> {
    const { opening } = this;
    await this.settle(settleMs);
    const source = this.source();
    const contract = describeServer(opening);
    let stale = [...contractLists];
    for (let listing = 0; listing < mostListings && stale.length > 0; listing++) {
      const changedSince = this.changes.mark();
      Object.assign(contract, await captureLists(source, contract.capabilities, stale));
      await this.settle(settleMs);
      stale = changedSince();
    }
    return contract;
  }

  /** Waits for `settleMs` without an announced change, but not for ever. */
  private async settle(settleMs: number): Promise<void> {
    const deadline = performance.now() + settleMs + this.settings.callMs / mostListings;
    for (;;) {
      const remaining = Math.min(this.changes.lastAt + settleMs, deadline) - performance.now();
      if (remaining <= 0) return;
      await this.peer.pause(remaining);
    }
  }

  private withMeta(
    method: string,
    params?: JsonObject,
    replaced?: JsonObject,
  ): JsonObject | undefined {
    const stateless = this.opening.stateless && method !== 'initialize';
    if (!stateless && !replaced) return params;
    const meta = Object.entries({
      ...(stateless && statelessMeta(this.opening.protocolVersion, this.settings)),
      ...asObject(params?._meta),
      ...replaced,
    });
    return { ...params, _meta: Object.fromEntries(meta.filter(([, value]) => value !== null)) };
  }
}
