import { asArray, asObject, errorCodes, type Connection } from '@mcpward/model';
import { initializeParams } from '../../live/opening';
import { isRefusal, isServed, shown } from '../../live/replies';
import { onFresh } from '../../live/side-connections';
import { declares, liveRequirement, type LiveCheck } from '../../requirement';
import { pages } from '../../specification';

export const versionNegotiation = liveRequirement({
  id: 'compliance/version-negotiation',
  level: 'MUST',
  page: pages.versioning,
  summary: 'The server does not agree to a protocol version that it cannot know.',
  help:
    'A server that repeats whatever version it is asked for promises behaviour that it does not ' +
    'have, and breaks when clients move on. Answer `initialize` with the requested version only if ' +
    'you support it, and otherwise with your newest. From 2026-07-28, refuse with the error -32022 ' +
    '(HTTP 400) and list your versions in `data.supported`.',
  check(context) {
    const protocol = context.stateless ? '2099-01-01' : '1999-01-01';
    const probe = context.stateless ? expectRefusal : expectFallback;
    const options = { protocol, handshake: false };
    return onFresh(context, 'an unknown protocol version', options, (side) =>
      probe(context, side, protocol),
    );
  },
});

async function expectFallback(context: LiveCheck, side: Connection, asked: string): Promise<void> {
  const reply = await side.request('initialize', initializeParams(asked));
  // The specification's own example refuses with an error, so that passes too.
  if (asObject(reply.result).protocolVersion !== asked) return;
  context.fault({ message: 'The server agreed to an invented version.', sent: shown(reply) });
}

async function expectRefusal(context: LiveCheck, side: Connection): Promise<void> {
  const reply = await side.request(declares(context, 'tools') ? 'tools/list' : 'server/discover');
  const { supported } = asObject(asObject(reply.error).data);
  if (isRefusal(reply, errorCodes.unsupportedVersion, 400) && asArray(supported).length > 0) return;
  context.fault({
    message: isServed(reply)
      ? 'The server agreed to an invented version.'
      : 'An unknown version does not get the error -32022 (HTTP 400) with `data.supported`.',
    sent: shown(reply),
  });
}
