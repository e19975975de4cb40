import {
  asArray,
  asObject,
  challengeParameter,
  isResourceOf,
  isSuccessStatus,
  McpwardError,
  type Connection,
  type HttpResponse,
} from '@mcpward/model';
import { tryParseJson } from '@mcpward/model/exact-json';
import { whenProtected } from '../../live/authorization';
import { shownResponse } from '../../live/replies';
import { orFailure } from '../../live/side-connections';
import { liveRequirement, type LiveCheck } from '../../requirement';

const wellKnown = '/.well-known/oauth-protected-resource';

export const authMetadata = liveRequirement({
  id: 'compliance/auth-metadata',
  level: 'MUST',
  page: 'basic/authorization',
  revisions: { from: '2025-06-18' },
  transports: ['http'],
  summary: 'A protected server publishes metadata that names it and its authorization server.',
  help:
    'It is how a client finds out where to sign in. Serve a JSON document with `resource` and ' +
    `\`authorization_servers\` at ${wellKnown}, and point to it with \`resource_metadata\` in the ` +
    "`WWW-Authenticate` header. `resource` must be the server's public URL, or a path above it: " +
    'clients refuse any other, since it would have them hand this server a token that is meant for ' +
    'another. Having no metadata is only a note, since a server may use keys of its own instead of ' +
    'OAuth. Metadata on another origin is not fetched.',
  check: (context) =>
    whenProtected(context, async (refusal, side) => {
      const named = challengeParameter(refusal.headers['www-authenticate'], 'resource_metadata');
      if (named === undefined) await checkWellKnown(context, side);
      else await checkNamed(context, side, named);
    }),
});

async function checkNamed(context: LiveCheck, side: Connection, url: string): Promise<void> {
  const response = await orFailure(side.sendRaw('', { httpMethod: 'GET', publicDocument: url }));
  if (response instanceof McpwardError) {
    context.skip(`The metadata was not fetched: ${response.message}`);
  } else if (response && !namesIssuer(response)) {
    const message = 'The challenge points to metadata that names no authorization server.';
    context.fault({ message, sent: shownResponse(response) });
  } else if (response) {
    checkResource(context, side, response);
  }
}

async function checkWellKnown(context: LiveCheck, side: Connection): Promise<void> {
  const { fault, revision } = context;
  const path = (side.endpointPath ?? '').replace(/\/$/, '');
  for (const url of new Set([wellKnown + path, wellKnown])) {
    const response = await side.sendRaw('', { httpMethod: 'GET', publicDocument: url });
    if (!response || !namesIssuer(response)) continue;
    if (revision === '2025-06-18') fault({ message: 'The challenge lacks `resource_metadata`.' });
    checkResource(context, side, response);
    return;
  }
  const message = 'The server publishes no OAuth metadata, so clients need a token given by hand.';
  fault({ severity: 'info', message });
}

function checkResource({ fault }: LiveCheck, side: Connection, response: HttpResponse): void {
  const { resource } = asObject(tryParseJson(response.body));
  const { endpointOrigin, endpointPath = '' } = side;
  if (!endpointOrigin || isResourceOf(resource, new URL(endpointOrigin + endpointPath))) return;
  const message =
    resource === undefined
      ? 'The metadata names no `resource`.'
      : 'The metadata names a `resource` that is not this server, so clients refuse to sign in.';
  fault({ message, sent: shownResponse(response) });
}

function namesIssuer(response: HttpResponse): boolean {
  const issuers = asArray(asObject(tryParseJson(response.body)).authorization_servers);
  return isSuccessStatus(response) && issuers.some((issuer) => typeof issuer === 'string');
}
