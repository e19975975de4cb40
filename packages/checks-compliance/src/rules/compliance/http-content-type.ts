import { asObject, isEventStream } from '@mcpward/model';
import { httpExchangesOf, triedOtherEra } from '../../live/wire';
import { liveRequirement } from '../../requirement';
import { pages } from '../../specification';

export const httpContentType = liveRequirement({
  id: 'compliance/http-content-type',
  level: 'MUST',
  page: pages.http,
  revisions: { from: '2025-03-26' },
  transports: ['http'],
  summary: 'A request is answered as `application/json` or `text/event-stream`.',
  help:
    'Clients choose how to read the body by its `Content-Type`, and the official ones fail on any ' +
    'other. Set the header, and check that no proxy rewrites it.',
  check({ connection, fault }) {
    for (const { request, response } of httpExchangesOf(connection.wire)) {
      const { id, method } = asObject(request);
      if (id === undefined || method === undefined || triedOtherEra(request, connection)) continue;
      const type = response.headers['content-type'] ?? '';
      if (response.status !== 200 || isEventStream(response)) continue;
      if (/^application\/json\s*(;|$)/i.test(type)) continue;
      const message = 'A response is neither JSON nor an event stream by its `Content-Type`.';
      fault({ message, sent: `Content-Type: ${type}` });
    }
  },
});
