import { asObject, metaKeys } from '@mcpward/model';
import { messagesOf } from '../../live/wire';
import { liveRequirement } from '../../requirement';

const log = 'notifications/message';

/** The capability, and the flag in it, that a server declares before it sends each. */
const declarations = new Map<unknown, [capability: string, flag?: string]>([
  [log, ['logging']],
  ['notifications/tools/list_changed', ['tools', 'listChanged']],
  ['notifications/prompts/list_changed', ['prompts', 'listChanged']],
  ['notifications/resources/list_changed', ['resources', 'listChanged']],
  ['notifications/resources/updated', ['resources', 'subscribe']],
]);

export const undeclaredNotifications = liveRequirement({
  id: 'compliance/undeclared-notifications',
  level: 'MUST',
  severity: 'warning',
  page: { legacy: 'basic/lifecycle', stateless: 'server/discover' },
  summary: 'The server sends logs and changes only if it has declared them.',
  help:
    'Clients listen only for what is declared, so they miss the log or keep a stale list. Declare ' +
    '`logging`, `listChanged` or `subscribe` for what you send. It is a warning, since the Python ' +
    'SDK sends these undeclared by default. From 2026-07-28, logging to a client that set no log ' +
    'level in its request is an error.',
  check({ connection: { wire }, contract, stateless, fault }) {
    const wantsLogs = messagesOf(wire, 'sent').some(
      ({ params }) => metaKeys.logLevel in asObject(asObject(params)._meta),
    );
    for (const sent of messagesOf(wire, 'received')) {
      const path = declarations.get(sent.method);
      if (!path) continue;
      const [capability, flag] = path;
      const declared = asObject(contract.capabilities)[capability];
      const page = sent.method === log ? 'server/utilities/logging' : undefined;
      if (stateless && sent.method === log && !wantsLogs) {
        const message = 'The server sent a log message that was not asked for.';
        fault({ severity: 'error', page, message, sent });
      } else if (!(flag === undefined ? declared : asObject(declared)[flag])) {
        const message = `The server sent \`${String(sent.method)}\` without declaring \`${path.join('.')}\`.`;
        fault({ page, message, sent });
      }
    }
  },
});
