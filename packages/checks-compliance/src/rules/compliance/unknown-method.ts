import { errorCodeOf, errorCodes } from '@mcpward/model';
import { tryMethod } from '../../live/ask';
import { isServed, shown } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { liveRequirement } from '../../requirement';
import { pages } from '../../specification';

export const unknownMethod = liveRequirement({
  id: 'compliance/unknown-method',
  level: 'MUST',
  page: 'basic',
  summary: 'A method that the server does not have gets the error -32601.',
  help:
    'Clients try newer methods and fall back on this error, so silence stalls them and a result ' +
    'misleads them. Answer every other request with -32601, and from 2026-07-28 with HTTP 404. ' +
    'Before that revision another code is a warning, since the Python SDK sends -32602 by default. ' +
    'Up to 1.9.3 that SDK crashes instead, so upgrade it.',
  check: (context) =>
    onSpare(context, 'an unknown method', async (spare) => {
      const { fault, stateless } = context;
      const reply = await tryMethod(context, spare, 'mcpward/no-such-method');
      const sent = reply && shown(reply);
      if (!reply || (reply.http?.status === 202 && reply.text === '')) {
        fault({ message: 'An unknown method is not answered.', sent });
      } else if (isServed(reply)) {
        fault({ message: 'An unknown method gets a result.', sent });
      } else if (errorCodeOf(reply) !== errorCodes.methodNotFound) {
        const message = 'An unknown method does not get the error -32601.';
        fault({ severity: stateless ? 'error' : 'warning', message, sent });
      } else if (stateless && reply.http && reply.http.status !== 404) {
        fault({ page: pages.http, message: 'An unknown method does not get HTTP 404.', sent });
      }
    }),
});
