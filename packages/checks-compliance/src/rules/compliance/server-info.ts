import { asObject, metaKeys } from '@mcpward/model';
import { answersOf } from '../../live/exchanges';
import { liveRequirement } from '../../requirement';
import { mismatches } from '../../shape';
import { implementationShape } from '../../shapes';

export const serverInfo = liveRequirement({
  id: 'compliance/server-info',
  level: 'MUST',
  page: { legacy: 'basic/lifecycle', stateless: 'basic' },
  summary: 'The server gives its name and version.',
  help:
    'Clients show and log them, and the official ones refuse a handshake without them. Return ' +
    '`serverInfo` with a string `name` and `version` from `initialize`. From 2026-07-28 it belongs ' +
    `in the \`_meta\` of every result, as \`${metaKeys.serverInfo}\`, and its absence is a warning.`,
  check(context) {
    const { connection, stateless, fault } = context;
    const { handshake } = connection;
    const info = stateless ? asObject(handshake._meta)[metaKeys.serverInfo] : handshake.serverInfo;
    const shape = { [stateless ? 'serverInfo' : 'serverInfo!']: implementationShape };
    for (const mismatch of mismatches({ serverInfo: info }, shape)) {
      fault({ ...mismatch, sent: info ?? handshake });
    }
    if (!stateless) return;
    for (const { result, response } of answersOf(context)) {
      if (metaKeys.serverInfo in asObject(result._meta)) continue;
      const message = 'A result does not name the server in its `_meta`.';
      fault({ severity: 'warning', message, sent: response });
    }
  },
});
