import { asObject, contractLists, type ContractList, type JsonObject } from '@mcpward/model';

/** Keeps count of a server's `list_changed` notifications. */
export class ListChanges {
  /** When the last one came, or else when the conversation opened. */
  lastAt = performance.now();
  private readonly counts = new Map<ContractList, number>();

  note(method: string): void {
    for (const list of contractLists) {
      if (method !== `notifications/${list.capability}/list_changed`) continue;
      this.counts.set(list, (this.counts.get(list) ?? 0) + 1);
      this.lastAt = performance.now();
    }
  }

  /** Gives a function that says which lists have changed since this call. */
  mark(): () => ContractList[] {
    const before = new Map(this.counts);
    return () => contractLists.filter((list) => this.counts.get(list) !== before.get(list));
  }
}

/** The `notifications` of a `subscriptions/listen` for every list that says it can change. */
export function subscriptionFor(capabilities: unknown): JsonObject {
  return Object.fromEntries(
    contractLists
      .filter(({ capability }) => asObject(asObject(capabilities)[capability]).listChanged === true)
      .map(({ capability }) => [`${capability}ListChanged`, true]),
  );
}
