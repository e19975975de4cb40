import { errorCodes, type JsonObject, type RequestOptions } from '@mcpward/model';
import { inventedName, isRefusal, isServed, shown } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { declares, liveRequirement, statelessOnly, type LiveCheck } from '../../requirement';
import { lastLegacyRevision, pages } from '../../specification';

const discover = 'server/discover';

export const httpMirroredHeaders = liveRequirement({
  id: 'compliance/http-mirrored-headers',
  level: 'MUST',
  page: pages.http,
  revisions: statelessOnly,
  transports: ['http'],
  summary: 'A request whose MCP headers are missing or disagree with its body is refused.',
  help:
    'Gateways route and authorize by `Mcp-Method` and `Mcp-Name`, so a server that acts on a ' +
    'different body lets a caller get round them. Compare both, and `MCP-Protocol-Version`, with ' +
    'the body, and answer a mismatch with -32020 and HTTP 400. Read header names in any case.',
  check: (context) =>
    onSpare(context, 'a request with wrong headers', async (spare) => {
      for (const { what, method = discover, params, headers } of mismatchesToTry(context)) {
        const reply = await spare.request(method, params, { headers });
        if (isRefusal(reply, errorCodes.headerMismatch, 400)) continue;
        const message = `A request with ${what} does not get -32020 (HTTP 400).`;
        context.fault({ message, sent: shown(reply) });
        break;
      }
      const headers = { 'MCP-METHOD': discover, 'MCP-PROTOCOL-VERSION': spare.protocolVersion };
      const reply = await spare.request(discover, {}, { headers });
      if (!isServed(reply)) {
        context.fault({ message: 'Header names in capitals are refused.', sent: shown(reply) });
      }
    }),
});

interface Attempt extends Pick<RequestOptions, 'headers'> {
  what: string;
  method?: string;
  params?: JsonObject;
}

function mismatchesToTry(context: LiveCheck): Attempt[] {
  const name = inventedName(context.contract);
  const wrongName = {
    what: 'a wrong `Mcp-Name`',
    method: 'tools/call',
    params: { name, arguments: {} },
    headers: { 'mcp-name': `${name}-either` },
  };
  return [
    { what: 'no `Mcp-Method`', headers: { 'mcp-method': null } },
    { what: 'a wrong `Mcp-Method`', headers: { 'mcp-method': 'tools/list' } },
    { what: 'a wrong version header', headers: { 'mcp-protocol-version': lastLegacyRevision } },
    ...(declares(context, 'tools') ? [wrongName] : []),
  ];
}
