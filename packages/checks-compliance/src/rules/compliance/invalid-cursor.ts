import { errorCodeOf, errorCodes } from '@mcpward/model';
import { ask } from '../../live/ask';
import { answersOf } from '../../live/exchanges';
import { shown } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { declaredLists, liveRequirement } from '../../requirement';

export const invalidCursor = liveRequirement({
  id: 'compliance/invalid-cursor',
  level: 'SHOULD',
  page: 'server/utilities/pagination',
  summary: 'A cursor that the server never gave gets the error -32602.',
  help:
    'A client that gets the first page again for a stale cursor repeats entries or loops. Refuse ' +
    'an unknown cursor with -32602. For a server that hands out no cursor it is only a note, since ' +
    'the official SDKs ignore cursors by default.',
  async check(context) {
    const paged = answersOf(context).find(
      ({ result }) => typeof result.nextCursor === 'string' && result.nextCursor !== '',
    );
    const method = paged?.method ?? declaredLists(context)[0]?.method;
    if (method === undefined) {
      context.skip('The server declares no list.');
      return;
    }
    await onSpare(context, 'an invalid cursor', async (spare) => {
      const reply = await ask(spare, method, { cursor: 'mcpward: no such cursor' });
      if (reply && errorCodeOf(reply) === errorCodes.invalidParams) return;
      context.fault({
        severity: paged ? 'warning' : 'info',
        message: 'An invalid cursor does not get the error -32602.',
        sent: reply && shown(reply),
      });
    });
  },
});
