import { errorCodes, metaKeys } from '@mcpward/model';
import { ask } from '../../live/ask';
import { isRefusal, isServed, shown } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { liveRequirement, statelessOnly } from '../../requirement';

export const requestMeta = liveRequirement({
  id: 'compliance/request-meta',
  level: 'MUST',
  page: 'basic',
  revisions: statelessOnly,
  summary: "A request needs the client's capabilities in its `_meta`, but not the client's name.",
  help:
    'With no handshake, each request says for itself what the client can do, and a server that ' +
    'guesses may ask for something that the client cannot give. Refuse a request that lacks ' +
    '`clientCapabilities` with -32602 (HTTP 400). Serve one that lacks `clientInfo`, which is ' +
    'optional: refusing it is a warning.',
  check: (context) =>
    onSpare(context, 'a request with an incomplete `_meta`', async (spare) => {
      const without = (key: string): ReturnType<typeof ask> =>
        ask(spare, 'server/discover', {}, { meta: { [key]: null } });

      const incapable = await without(metaKeys.clientCapabilities);
      if (!incapable || !isRefusal(incapable, errorCodes.invalidParams, 400)) {
        const message = 'A request without `clientCapabilities` does not get -32602 (HTTP 400).';
        context.fault({ message, sent: incapable && shown(incapable) });
      }
      const nameless = await without(metaKeys.clientInfo);
      if (!nameless || !isServed(nameless)) {
        const message = 'A request without the optional `clientInfo` is not served.';
        context.fault({ severity: 'warning', message, sent: nameless && shown(nameless) });
      }
    }),
});
