import { json, text } from 'node:stream/consumers';
import { startHosted } from '@mcpward/fixtures/hosted';
import { expect, it, onTestFinished, vi } from 'vitest';
import { connected, failureOf, originOf } from '../../test/probe';
import { connect } from '..';

const clientSecret = 'the-client-secret';

/** An authorization server, and an MCP server that takes only its tokens. */
async function protectedServer({
  metadata = {},
  resource = {},
  challenge = '',
  tokenRedirect = '',
} = {}) {
  const grants: object[] = [];
  const valid = new Set();
  const refused: string[] = [];
  const issuerOrigin = await originOf((request, response) => {
    const send = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    if (request.url === '/.well-known/oauth-authorization-server/tenant') {
      const endpoints = {
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
      };
      send(200, { issuer, response_types_supported: [], ...endpoints, ...metadata });
    } else if (request.url !== '/tenant/token') send(404, {});
    else if (tokenRedirect) response.writeHead(307, { location: tokenRedirect }).end();
    else {
      void text(request).then((form) => {
        const client = atob(request.headers.authorization!.slice('Basic '.length));
        grants.push(Object.fromEntries(new URLSearchParams(form)));
        if (client !== `ci:${clientSecret}`)
          return send(401, { error: 'invalid_client', error_description: client });
        valid.add(`Bearer token-${grants.length}`);
        return send(200, {
          access_token: `token-${grants.length}`,
          token_type: 'Bearer',
          expires_in: 3600,
        });
      });
    }
  });
  const issuer = `${issuerOrigin}/tenant`;

  const origin = await originOf((request, response) => {
    const { authorization } = request.headers;
    if (request.url === '/.well-known/oauth-protected-resource/mcp') {
      response.end(
        JSON.stringify({
          authorization_servers: [issuer],
          scopes_supported: ['a', 'b'],
          ...resource,
        }),
      );
    } else if (request.method !== 'POST') response.writeHead(405).end();
    else if (valid.has(authorization)) {
      void json(request).then(({ id }) =>
        response.end(JSON.stringify({ id, result: { authorization } })),
      );
    } else {
      if (authorization) refused.push(authorization);
      response.writeHead(401, { 'www-authenticate': `Bearer ${challenge}` }).end();
    }
  });
  const target = { url: `${origin}/mcp`, oauth: { issuer, clientId: 'ci', clientSecret } };
  return { target, grants, valid, refused };
}

it.each([
  ['the metadata', '', undefined, 'a b'],
  ['the challenge', 'scope="c"', undefined, 'c'],
  ['the config', 'scope="c"', 'd', 'd'],
])(
  'gets one token for all connections, with the scope from %s',
  async (_, challenge, configured, scope) => {
    const { target, grants } = await protectedServer({ challenge });
    const connection = await connected({
      ...target,
      oauth: { ...target.oauth, scope: configured },
    });
    expect((await connection.openAnother()).handshake).toEqual({ authorization: 'Bearer token-1' });
    expect(grants).toEqual([{ grant_type: 'client_credentials', resource: target.url, scope }]);
  },
);

it('renews a token before it expires, and once when it is revoked', async () => {
  const { target, valid, refused } = await protectedServer();
  const connection = await connected(target);
  const used = async () => (await connection.request('ping')).result.authorization;

  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_599_000);
  onTestFinished(() => clock.mockRestore());
  expect(await used()).toBe('Bearer token-2');
  expect(refused).toEqual([]);
  valid.clear();
  expect(await Promise.all([used(), used()])).toEqual(['Bearer token-3', 'Bearer token-3']);
});

it('lets a probe leave the token out', async () => {
  const connection = await connected((await protectedServer()).target);
  const reply = await connection.request('ping', undefined, { headers: { Authorization: null } });
  expect(reply.http?.status).toBe(401);
});

it.each([
  [
    'the server names another issuer',
    (other) => ({ resource: { authorization_servers: [other] } }),
    'config pins',
  ],
  [
    'the metadata names another issuer',
    (other) => ({ metadata: { issuer: other } }),
    'names another issuer',
  ],
  ['the token endpoint redirects', (other) => ({ tokenRedirect: other }), 'another origin'],
  [
    'the token endpoint has no TLS',
    (other) => ({ metadata: { token_endpoint: other.replace('http', 'ws') } }),
    'https',
  ],
])('sends no secret on when %s', async (_, setUp, message) => {
  const other = vi.fn((_request, response) => response.end());
  const { target, grants } = await protectedServer(setUp(await originOf(other)));
  expect((await failureOf(connect(target))).message).toContain(message);
  expect(other).not.toHaveBeenCalled();
  expect(grants).toEqual([]);
});

it('tries a wrong secret once, and does not repeat it in the error', async () => {
  const { target, grants } = await protectedServer();
  const failure = await failureOf(
    connect({ ...target, oauth: { ...target.oauth, clientSecret: 'wrong' } }),
  );
  expect(failure).toMatchObject({
    message: expect.stringContaining('invalid_client'),
    evidence: 'ci:***',
  });
  expect(grants).toHaveLength(1);
});

it.each([
  ['the bare origin', (url) => new URL(url).origin],
  ['the origin and a slash', (url) => new URL('/', url).href],
  ['a final slash', (url) => `${url}/`],
])('asks for the resource as the server spells it: %s', async (_, spell) => {
  const hosted = await startHosted({ metadata: { authorization_endpoint: undefined } });
  const resource = spell(hosted.url);
  hosted.settings.protection = { resource };
  const oauth = { issuer: hosted.issuer, clientId: 'ci', clientSecret: 'a+b%2F:c d€' };
  hosted.clients.set('ci', oauth.clientSecret);
  await connected({ url: hosted.url, oauth });
  expect(hosted.grants).toMatchObject([{ resource }]);
});

it('never asks for a token that is meant for another server', async () => {
  const { target, grants } = await protectedServer({ resource: { resource: 'urn:other' } });
  await connected(target);
  expect(grants).toMatchObject([{ resource: target.url }]);
});
