import { idOf } from '@mcpward/model';
import { ask, cheapMethod, tryMethod } from '../../live/ask';
import { exchangesOf, isUnaskedOn } from '../../live/exchanges';
import { onSpare } from '../../live/side-connections';
import { messagesOf } from '../../live/wire';
import { liveRequirement, type LiveCheck } from '../../requirement';

export const requestId = liveRequirement({
  id: 'compliance/request-id',
  level: 'MUST',
  page: 'basic',
  summary: 'Each request is answered once, with its own id.',
  help:
    'Clients match a response to its request by the id, and wait in vain if it comes back changed. ' +
    'Ids are strings or integers, and 0 is one of them. Copy the id into the response as it is, ' +
    'and send one response only.',
  async check(context) {
    await tryUnusualIds(context);
    const answered = new Set<unknown>();
    for (const { request, response } of exchangesOf(context)) {
      if (response.id !== request.id) {
        context.fault({ message: 'An id came back as another type.', sent: response });
      } else if (answered.has(request)) {
        context.fault({ message: 'A request was answered twice.', sent: response });
      }
      answered.add(request);
    }
    const isUnasked = isUnaskedOn(context.connection);
    const stray = messagesOf(context.connection.wire, 'received').find(
      (message) => 'result' in message && idOf(message) !== undefined && isUnasked(message),
    );
    if (stray) context.fault({ message: 'A result has the id of no request.', sent: stray });
  },
});

function tryUnusualIds(context: LiveCheck): Promise<void> {
  return onSpare(context, 'a request with a string id or the id 0', async (spare) => {
    // A method that is ignored under any id is another rule's finding.
    if (!(await tryMethod(context, spare, cheapMethod(spare)))) return;
    const used = new Set(messagesOf(spare.wire, 'sent').map(idOf));
    for (const id of ['mcpward-id', 0].filter((id) => !used.has(String(id)))) {
      const reply = await ask(spare, cheapMethod(spare), {}, { id });
      if (reply && (reply.result ?? reply.error) !== undefined) continue;
      context.fault({ message: `A request with the id ${JSON.stringify(id)} is not answered.` });
    }
  });
}
