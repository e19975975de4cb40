import { asObject, idOf, isNumber } from '@mcpward/model';
import { isResponse, passagesOf } from '../../live/wire';
import { liveRequirement } from '../../requirement';
import { pages } from '../../specification';

export const progressToken = liveRequirement({
  id: 'compliance/progress-token',
  level: 'MUST',
  page: pages.progress,
  summary: 'Progress is reported only for a running request that asked for it, and it rises.',
  help:
    'Clients treat progress for an unknown token as a protocol error. Send it only if the request ' +
    'has `_meta.progressToken`, with that token and a higher `progress` each time, and stop when ' +
    'you respond.',
  check({ connection, fault }) {
    const tokensByRequest = new Map<unknown, unknown>();
    const reached = new Map<unknown, number>();
    for (const { direction, message: sent } of passagesOf(connection.wire)) {
      const params = asObject(sent.params);
      const token = asObject(params._meta).progressToken;
      if (direction === 'sent') {
        if (token === undefined) continue;
        tokensByRequest.set(idOf(sent), token);
        reached.set(token, -Infinity);
      } else if (isResponse(sent)) {
        reached.delete(tokensByRequest.get(idOf(sent)));
      } else if (sent.method === 'notifications/progress') {
        const before = reached.get(params.progressToken);
        if (before === undefined) {
          fault({
            message: 'The server reported progress that no running request asked for.',
            sent,
          });
        } else if (isNumber(params.progress) && Number(params.progress) > before) {
          reached.set(params.progressToken, Number(params.progress));
        } else {
          fault({ message: 'Reported progress does not rise.', sent });
        }
      }
    }
  },
});
