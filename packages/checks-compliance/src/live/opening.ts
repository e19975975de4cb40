import type { JsonObject, Reply } from '@mcpward/model';
import type { LiveCheck } from '../requirement';
import { lastLegacyRevision } from '../specification';
import { isServed } from './replies';
import { onFresh } from './side-connections';

export function initializeParams(protocolVersion: string): JsonObject {
  return { protocolVersion, capabilities: {}, clientInfo: { name: 'mcpward', version: '0' } };
}

/** Opens as a legacy client would and hands on the refusal. A dual-era server skips the rule. */
export function whenStatelessOnly(
  context: LiveCheck,
  examine: (refusal: Reply) => void | Promise<void>,
): Promise<void> {
  const options = { protocol: lastLegacyRevision, handshake: false };
  return onFresh(context, '`initialize`', options, async (side) => {
    const reply = await side.request('initialize', initializeParams(lastLegacyRevision));
    if (isServed(reply)) context.skip('The server also speaks the earlier revisions.');
    else await examine(reply);
  });
}
