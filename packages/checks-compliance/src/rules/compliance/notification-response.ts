import { asObject, idOf, isSuccessStatus, type HttpResponse } from '@mcpward/model';
import { roundTrip } from '../../live/ask';
import { shownResponse } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { httpExchangesOf, isResponse, listen, passagesOf } from '../../live/wire';
import { liveRequirement, type LiveCheck } from '../../requirement';
import { pages } from '../../specification';

const initialized = 'notifications/initialized';

export const notificationResponse = liveRequirement({
  id: 'compliance/notification-response',
  level: 'MUST',
  page: 'basic',
  summary: 'A notification gets no response, and over HTTP the status 202 with no body.',
  help:
    'A response that matches no request is a protocol error to the client, and some disconnect. ' +
    'Never answer a message that has no `id`, not even with an error for an unknown method. Over ' +
    'HTTP, accept it with 202 and an empty body.',
  async check(context) {
    if (context.stateless && context.connection.transport === 'http') {
      context.skip('This revision has no notification for a client to send over HTTP.');
      return;
    }
    checkHandshake(context);
    await onSpare(context, 'a notification', async (spare) => {
      const received = listen(spare);
      const response = await spare.notify('notifications/cancelled', { requestId: 'mcpward-none' });
      if (response) checkStatus(context, response);
      if (spare.transport === 'http') return;
      await roundTrip(context, spare);
      checkSilence(context, received());
    });
  },
});

function checkHandshake(context: LiveCheck): void {
  const { wire, transport } = context.connection;
  for (const { request, response } of httpExchangesOf(wire)) {
    if (asObject(request).method === initialized) checkStatus(context, response);
  }
  const messages = passagesOf(wire).map(({ message }) => message);
  const start = messages.findIndex(({ method }) => method === initialized);
  if (transport !== 'http' && start >= 0) checkSilence(context, messages.slice(start));
}

function checkSilence({ fault }: LiveCheck, messages: Record<string, unknown>[]): void {
  const sent = messages.find((message) => isResponse(message) && idOf(message) === undefined);
  if (sent) fault({ message: 'The server responded to a notification.', sent });
}

/** An error status is allowed: it says that the notification was not accepted. */
function checkStatus({ connection, fault }: LiveCheck, response: HttpResponse): void {
  if (connection.transport !== 'http' || !isSuccessStatus(response)) return;
  if (response.status === 202 && response.body === '') return;
  fault({
    page: pages.http,
    // Frameworks fill in "Accepted" unasked, and clients do not read it.
    severity: response.status === 202 ? 'warning' : 'error',
    message: 'An accepted notification does not get HTTP 202 with an empty body.',
    sent: shownResponse(response),
  });
}
