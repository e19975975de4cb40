import { contractLists, type Connection, type Contract } from '@mcpward/model';
import { ListChanges, subscriptionFor } from './list-changes';
import { captureLists, type ListSource } from './lists';
import type { Conversation } from './open';
import { describeServer } from './opening';
import type { Settings } from './settings';

/** A server may announce a change after every listing. */
const mostListings = 4;
/** For a server that lists no tool yet, but says that this can change. Else nothing is checked. */
const lateToolsMs = 3000;

/** Reads the contract of a server whose lists may change while they are being read. */
export class ContractReader {
  private readonly changes = new ListChanges();

  constructor(
    private readonly conversation: Conversation,
    private readonly settings: Settings,
    private readonly connection: Pick<Connection, 'request'>,
  ) {
    conversation.peer.onNotification = (method) => this.changes.note(method);
  }

  async capture(): Promise<Contract> {
    const { settleMs } = this.settings;
    const contract = await this.read(settleMs ?? 0);
    const mayBeEarly =
      contract.tools?.length === 0 && 'toolsListChanged' in subscriptionFor(contract.capabilities);
    return mayBeEarly && settleMs === undefined ? this.read(lateToolsMs) : contract;
  }

  private async read(settleMs: number): Promise<Contract> {
    const { peer, opening } = this.conversation;
    await this.settle(settleMs);
    const source: ListSource = {
      request: (method, params) => this.connection.request(method, params),
      onIrregularity: (event) => peer.wire.addUnasked(event.kind, event, 0),
      ignoresUnknownMethods: peer.ignoresUnknownMethods,
    };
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
      await this.conversation.peer.pause(remaining);
    }
  }
}
