import { isStateless, isSuccessStatus, type Connection, type HttpResponse } from '@mcpward/model';
import type { LiveCheck } from '../requirement';
import { initializeParams } from './opening';
import { onFresh } from './side-connections';
import { openingMethod } from './wire';

/** Connects without a token and hands on the refusal. An open server skips the rule. */
export function whenProtected(
  context: LiveCheck,
  examine: (refusal: HttpResponse, side: Connection) => Promise<void>,
): Promise<void> {
  const { protocolVersion } = context.connection;
  return onFresh(context, 'a request without a token', { handshake: false }, async (side) => {
    const params = isStateless(protocolVersion) ? {} : initializeParams(protocolVersion);
    const headers = { authorization: null };
    const { http } = await side.request(openingMethod(protocolVersion), params, { headers });
    if (http && !isSuccessStatus(http)) await examine(http, side);
    else context.skip('The server does not ask for a token.');
  });
}
