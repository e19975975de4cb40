import { startHosted } from '@mcpward/fixtures/hosted';
import { serve } from '@mcpward/fixtures/servers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { connected, failureOf } from '../../test/probe';
import { connect } from '..';
import { signIn } from './login';

function person(sendTo = (address: string) => fetch(address)) {
  return { sendTo: vi.fn(sendTo), onStranger: vi.fn(), patienceMs: 60_000 };
}

it('registers, and asks for this server and its scope with PKCE', async () => {
  const hosted = await startHosted({ metadata: { scopes_supported: ['offline_access'] } });
  const { signedIn, redirectUri } = await signIn({ url: hosted.url }, person());

  expect(redirectUri).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/callback$/);
  expect(hosted.registrations).toMatchObject([
    { application_type: 'native', redirect_uris: [redirectUri] },
  ]);
  expect(hosted.authorizations).toMatchObject([
    { code_challenge_method: 'S256', resource: hosted.url, scope: 'notes:read offline_access' },
  ]);
  expect(hosted.accessTokens).toContain(signedIn.accessToken);
});

it.each([[['client_secret_basic']], [['client_secret_post']]])(
  'uses a configured client by %s, and does not keep its secret',
  async (methods) => {
    const hosted = await startHosted({
      metadata: { token_endpoint_auth_methods_supported: methods },
    });
    const free = await serve();
    await free.close();
    const redirectUri = `${free.url}/back`;
    const oauth = {
      issuer: hosted.issuer,
      clientId: 'a:b',
      clientSecret: 'p+s %/é:=',
      redirectUri,
    };
    hosted.clients.set(oauth.clientId, oauth.clientSecret);

    const { signedIn } = await signIn({ url: hosted.url, oauth }, person());

    expect(signedIn.client).toEqual({ id: 'a:b' });
    expect(hosted.registrations).toEqual([]);
    expect(hosted.authorizations).toMatchObject([{ redirect_uri: redirectUri }]);
  },
);

it.each([
  ['a server with no metadata of its own', { protection: false }],
  ['a client that is given a secret', { registration: { client_secret: 'given' } }],
  ['nulls among the tokens', { tokens: { refresh_token: null, expires_in: null, scope: null } }],
  [
    'no `iss` where none is promised',
    {
      response: { iss: undefined },
      metadata: { authorization_response_iss_parameter_supported: false },
    },
  ],
])('puts up with %s', async (_, settings) => {
  const hosted = await startHosted(settings);
  expect(hosted.accessTokens).toContain(
    (await signIn({ url: hosted.url }, person())).signedIn.accessToken,
  );
});

it.each([
  [{ metadata: { authorization_endpoint: 'javascript:void(0)' } }, 'not an https URL'],
  [{ metadata: { authorization_endpoint: 'file:///no/such/file' } }, 'not an https URL'],
  [{ metadata: { authorization_endpoint: '--help' } }, 'not an https URL'],
  [{ metadata: { authorization_endpoint: undefined } }, 'no authorization endpoint'],
  [{ metadata: { token_endpoint: 'data:,' } }, 'not an https URL'],
  [{ metadata: { registration_endpoint: 'data:,' } }, 'not an https URL'],
  [{ metadata: { registration_endpoint: undefined } }, 'lets no client register'],
  [{ metadata: { code_challenge_methods_supported: undefined } }, 'PKCE'],
  [{ metadata: { code_challenge_methods_supported: ['plain'] } }, 'PKCE'],
  [{ metadata: { issuer: 'urn:other' } }, 'names another issuer'],
  [{ protection: { authorization_servers: ['data:,'] } }, 'not an https URL'],
  [{ protection: { resource: 'urn:other' } }, 'not this server'],
])('opens nothing with %j', async (settings, message) => {
  const [hosted, user] = [await startHosted(settings), person()];
  expect((await failureOf(signIn({ url: hosted.url }, user))).message).toContain(message);
  expect(user.sendTo).not.toHaveBeenCalled();
  expect(hosted.registrations).toEqual([]);
});

describe('the browser coming back', () => {
  it.each([
    [() => ({ iss: undefined }), 'no sign that it was from'],
    [(issuer) => ({ iss: `${issuer}/` }), 'no sign that it was from'],
    [() => ({ iss: 'urn:other', error: 'call_this_number' }), 'no sign that it was from'],
    [() => ({ error: 'access_denied' }), 'did not sign you in (access_denied)'],
  ])('has its code left unused (%#)', async (response, message) => {
    const hosted = await startHosted();
    hosted.settings.response = response(hosted.issuer);
    expect((await failureOf(signIn({ url: hosted.url }, person()))).message).toContain(message);
    expect(hosted.grants).toEqual([]);
  });

  it('with another state is turned away, and the right one is still taken', async () => {
    const hosted = await startHosted({ response: { state: 'other' } });
    const user = person(async (address) => {
      expect((await fetch(address)).status).toBe(400);
      hosted.settings.response = {};
      return fetch(address);
    });
    await signIn({ url: hosted.url }, user);
    expect(user.onStranger).toHaveBeenCalledOnce();
    expect(hosted.grants).toHaveLength(1);
  });

  it('is not awaited for ever', async () => {
    const absent = { ...person(() => Promise.resolve()), patienceMs: 10 };
    const { url } = await startHosted();
    expect((await failureOf(signIn({ url }, absent))).message).toContain('No browser came back');
  });
});

describe('a stored sign-in', () => {
  async function signedIn(settings = {}) {
    const hosted = await startHosted(settings);
    let stored = (await signIn({ url: hosted.url }, person())).signedIn;
    const signIns = {
      read: () => Promise.resolve(stored),
      update: async (change) => void (stored = await change(stored)),
    };
    return { hosted, signIns, target: { url: hosted.url, signIns } };
  }

  function later(ms: number) {
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);
    onTestFinished(() => clock.mockRestore());
  }

  it('is refreshed once for all connections, before it expires', async () => {
    const { hosted, target } = await signedIn();
    later(3_500_000);
    await Promise.all([connected(target), connected(target)]);
    expect(hosted.grants.map((grant) => grant.grant_type)).toEqual([
      'authorization_code',
      'refresh_token',
    ]);
    expect(new Set(hosted.presented)).toEqual(new Set([`Bearer ${[...hosted.accessTokens][1]}`]));
  });

  it('keeps its refresh token if no new one is given', async () => {
    const { hosted, target, signIns } = await signedIn({ keepsRefreshTokens: true });
    const { refreshToken } = await signIns.read();
    hosted.settings.tokens = { refresh_token: undefined };
    hosted.accessTokens.clear();
    await connected(target);
    expect(await signIns.read()).toMatchObject({ refreshToken });
  });

  it('is used until it expires, while a refresh fails', async () => {
    const { hosted, target } = await signedIn();
    hosted.refreshTokens.clear();
    later(3_500_000);
    await connected(target);
    later(200_000);
    expect((await failureOf(connect(target))).remedy).toContain('mcpward login');
  });

  it('is stored even if the connection closes during a refresh', async () => {
    const { hosted, target, signIns } = await signedIn();
    const connection = await connected(target);
    let closing: Promise<void> | undefined;
    hosted.accessTokens.clear();
    hosted.settings.beforeRefresh = () => Promise.resolve(void (closing = connection.close()));
    await failureOf(connection.request('ping'));
    await closing;
    expect(hosted.refreshTokens).toContain((await signIns.read()).refreshToken);
  });

  it.each([
    ['another issuer', { oauth: { issuer: 'urn:other' } }],
    ['another client', { oauth: { clientId: 'other' } }],
    ['a header of its own', { headers: { Authorization: 'Bearer mine' } }],
  ])('is not sent when the config has %s', async (_, settings) => {
    const { hosted, target } = await signedIn();
    expect((await failureOf(connect({ ...target, ...settings }))).message).toContain('HTTP 401');
    expect(hosted.presented.filter((header) => header !== 'Bearer mine')).toEqual([]);
  });
});
