import { asObject, contractLists, metaKeys, type JsonObject } from '@mcpward/model';
import type { Answer } from './wire/client-side';
import { isId, keyOf, notificationText, type Frame, type Id, type Request } from './wire/frame';
import { withValueAt } from './wire/raw-json';

const listFlags = contractLists.map(({ capability }) => `${capability}ListChanged`);
const acknowledged = 'notifications/subscriptions/acknowledged';

interface Subscription {
  id: Id;
  /** The list changes that it asks for. */
  flags: JsonObject;
  isAcknowledged: boolean;
  /** Set if the guard serves it alone. */
  answer?: Answer;
}

/** The subscriptions of a stateless client. Whatever the server offers, list changes come from the guard. */
export class Subscriptions {
  private readonly open = new Map<string, Subscription>();

  constructor(private readonly push: (text: string) => void) {}

  /** Gives whether the server is needed for it too. */
  add({ id, params }: Request, answer: Answer): boolean {
    const asked = Object.entries(asObject(params.notifications));
    const flags = Object.fromEntries(
      asked.filter(([key, value]) => listFlags.includes(key) && value === true),
    );
    if (asked.some(([key]) => !listFlags.includes(key))) {
      this.open.set(keyOf(id), { id, flags, isAcknowledged: false });
      return true;
    }
    this.open.set(keyOf(id), { id, flags, isAcknowledged: true, answer });
    this.push(notificationText(acknowledged, { notifications: flags, ...tag(id) }));
    return false;
  }

  /** Gives whether the guard served it alone. */
  remove(id: Id): boolean {
    const answer = this.open.get(keyOf(id))?.answer;
    this.open.delete(keyOf(id));
    answer?.();
    return answer !== undefined;
  }

  /** A notification of the server, with the guard's part added if it acknowledges a subscription. */
  amend({ method, params, text }: Frame): string {
    const id = asObject(params._meta)[metaKeys.subscriptionId];
    const subscription = method === acknowledged && isId(id) ? this.open.get(keyOf(id)) : undefined;
    if (!subscription) return text;
    subscription.isAcknowledged = true;
    return withValueAt(text, ['params', 'notifications'], {
      ...asObject(params.notifications),
      ...subscription.flags,
    });
  }

  announce(capability: string): void {
    for (const { id, flags, isAcknowledged } of this.open.values()) {
      if (isAcknowledged && flags[`${capability}ListChanged`]) {
        this.push(notificationText(`notifications/${capability}/list_changed`, tag(id)));
      }
    }
  }
}

function tag(id: Id): JsonObject {
  return { _meta: { [metaKeys.subscriptionId]: id } };
}
