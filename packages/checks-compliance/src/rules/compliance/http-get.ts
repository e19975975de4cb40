import { isEventStream, isSuccessStatus, McpwardError, type Connection } from '@mcpward/model';
import { shownResponse } from '../../live/replies';
import { onSpare, orFailure } from '../../live/side-connections';
import { httpExchangesOf } from '../../live/wire';
import { liveRequirement } from '../../requirement';
import { lastLegacyRevision, pages } from '../../specification';

export const httpGet = liveRequirement({
  id: 'compliance/http-get',
  level: 'MUST',
  page: pages.http,
  revisions: { from: '2025-03-26', to: lastLegacyRevision },
  transports: ['http'],
  summary: 'A GET to the endpoint opens an event stream or gets 405.',
  help:
    'Clients send a GET to listen for notifications. They take 405 to mean that there are none, ' +
    'and anything else for a broken connection, or with 404 for a lost session. If the server has ' +
    'only a POST route, add one for GET that answers 405. A redirect is neither, and some ' +
    'clients follow none. It is only a warning if POST is redirected too, as from `/mcp` to `/mcp/`.',
  check: (context) =>
    onSpare(context, 'a GET', async (spare) => {
      const response = await orFailure(spare.sendRaw('', { httpMethod: 'GET', timeoutMs: 2000 }));
      if (!response || response instanceof McpwardError) {
        context.skip('No headers came, as when a stream holds them back until its first event.');
        return;
      }
      const { redirectedBy } = response;
      if (redirectedBy !== undefined) {
        const message = `A GET is redirected, with HTTP ${redirectedBy}`;
        if (!redirectsPosts(spare)) return context.fault({ message: `${message}.` });
        const advice = 'Use the URL that they lead to.';
        context.fault({ severity: 'warning', message: `${message}, as POST is. ${advice}` });
      }
      // With 409 a server says that the session has its stream already.
      if ([405, 409].includes(response.status)) return;
      if (isSuccessStatus(response) && isEventStream(response)) return;
      const message = 'A GET gets neither an event stream nor HTTP 405.';
      context.fault({ message, sent: shownResponse(response) });
    }),
});

function redirectsPosts({ wire }: Connection): boolean {
  return httpExchangesOf(wire).every(
    ({ httpMethod, response }) => httpMethod !== 'POST' || response.redirectedBy !== undefined,
  );
}
