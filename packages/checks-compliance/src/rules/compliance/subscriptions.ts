import { asObject, metaKeys, type Connection, type JsonObject } from '@mcpward/model';
import { waitFor } from '../../live/ask';
import { onSpare } from '../../live/side-connections';
import { listen } from '../../live/wire';
import { liveRequirement, statelessOnly, type LiveCheck } from '../../requirement';

const id = 'mcpward-subscription';
const acknowledged = 'notifications/subscriptions/acknowledged';

export const subscriptions = liveRequirement({
  id: 'compliance/subscriptions',
  level: 'MUST',
  page: 'basic/patterns/subscriptions',
  revisions: statelessOnly,
  summary: 'A subscription is acknowledged first, and carries only what was asked for.',
  help:
    'The acknowledgement tells a client which changes it will hear of, and the subscription id ' +
    'tells its subscriptions apart. Answer `subscriptions/listen` with the acknowledgement before ' +
    "anything else, put the request's id in each notification's `_meta`, and send no other kinds. " +
    'A server that cannot do so should not declare `listChanged`.',
  async check(context) {
    const capabilities = asObject(context.contract.capabilities);
    const list = ['tools', 'prompts', 'resources'].find(
      (name) => asObject(capabilities[name]).listChanged === true,
    );
    if (list === undefined) {
      context.skip('The server declares no list that changes.');
      return;
    }
    await onSpare(context, '`subscriptions/listen`', async (spare) => {
      judge(context, list, await subscribe(context, spare, list));
    });
  },
});

async function subscribe(
  context: LiveCheck,
  spare: Connection,
  list: string,
): Promise<JsonObject[]> {
  const received = listen(spare);
  // The connection may hold a subscription of its own.
  const heard = (): JsonObject[] => received().filter((m) => (m.id ?? tagOf(m) ?? id) === id);
  const notifications = { [`${list}ListChanged`]: true };
  // The response comes only when the subscription ends, so the wire tells all there is to know.
  spare.request('subscriptions/listen', { notifications }, { id }).catch(() => undefined);
  await waitFor(context, spare, () => heard().length > 0);
  const messages = heard();
  if (spare.transport !== 'http') await spare.notify('notifications/cancelled', { requestId: id });
  return messages;
}

function judge({ fault }: LiveCheck, list: string, messages: JsonObject[]): void {
  const [first] = messages;
  if (first?.method !== acknowledged) {
    fault({ message: 'A subscription does not start with its acknowledgement.', sent: first });
    return;
  }
  const granted = Object.entries(asObject(asObject(first.params).notifications));
  const tooMuch = 'A subscription carries notifications that were not asked for.';
  if (granted.some(([kind, on]) => on === true && kind !== `${list}ListChanged`)) {
    fault({ message: tooMuch, sent: first });
  }
  for (const sent of messages.filter((message) => 'method' in message)) {
    if (tagOf(sent) !== id) {
      fault({ message: 'A notification lacks the id of its subscription.', sent });
    } else if (sent !== first && sent.method !== `notifications/${list}/list_changed`) {
      fault({ message: tooMuch, sent });
    }
  }
}

function tagOf({ params }: JsonObject): unknown {
  return asObject(asObject(params)._meta)[metaKeys.subscriptionId];
}
