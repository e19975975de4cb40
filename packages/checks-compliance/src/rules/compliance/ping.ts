import { isObject } from '@mcpward/model';
import { tryMethod } from '../../live/ask';
import { shown } from '../../live/replies';
import { legacyOnly, liveRequirement } from '../../requirement';

export const ping = liveRequirement({
  id: 'compliance/ping',
  level: 'MUST',
  page: 'basic/utilities/ping',
  revisions: legacyOnly,
  summary: '`ping` promptly gets an empty result.',
  help:
    'Clients ping to see whether a connection is alive, and drop one that fails. Answer `ping` ' +
    'with "result": {}, whatever else the server is doing.',
  async check(context) {
    const { connection, fault } = context;
    const reply = await tryMethod(context, connection, 'ping');
    if (!reply) {
      fault({ message: '`ping` is not answered.' });
    } else if (!isObject(reply.result) || Object.keys(reply.result).some((k) => k !== '_meta')) {
      fault({ message: '`ping` does not get an empty result.', sent: shown(reply) });
    }
  },
});
