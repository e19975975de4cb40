import { challengeParameter, isSuccessStatus, type HttpResponse } from '@mcpward/model';
import { cheapMethod } from '../../live/ask';
import { whenProtected } from '../../live/authorization';
import { shownResponse } from '../../live/replies';
import { onSpare } from '../../live/side-connections';
import { liveRequirement, type LiveCheck } from '../../requirement';

const badCredentials = [
  { what: 'no token', authorization: null },
  { what: 'an invented token', authorization: 'Bearer mcpward-no-such-token' },
];

export const authChallenge = liveRequirement({
  id: 'compliance/auth-challenge',
  level: 'MUST',
  page: 'basic/authorization',
  revisions: { from: '2025-03-26' },
  transports: ['http'],
  owasp: 'MCP07:2025',
  summary: 'A protected server answers 401 to every request without a valid token.',
  help:
    'A server that checks only that there is a token, or only at the start of a session, is open ' +
    'to anyone. Verify the token on each request. Refusing with another status than 401 is a ' +
    'warning: clients then do not know to sign in again. So is an OAuth challenge that asks for ' +
    '`offline_access`. One without `scope` is a note, since the official SDKs send none by default.',
  check: (context) =>
    whenProtected(context, async (refusal) => {
      checkStatus(context, refusal, 'no token');
      checkScope(context, refusal);
      await onSpare(context, 'a request without a valid token', async (spare) => {
        for (const { what, authorization } of badCredentials) {
          const { http } = await spare.request(
            cheapMethod(spare),
            {},
            { headers: { authorization } },
          );
          if (http) checkStatus(context, http, what);
        }
      });
    }),
});

function checkStatus({ fault }: LiveCheck, response: HttpResponse, what: string): void {
  const sent = shownResponse(response);
  if (isSuccessStatus(response)) {
    fault({ message: `A request with ${what} is served.`, sent });
  } else if (response.status !== 401) {
    const message = 'A request without a valid token is refused, but not with HTTP 401.';
    fault({ severity: 'warning', message, sent });
  }
}

function checkScope({ fault, revision, stateless }: LiveCheck, refusal: HttpResponse): void {
  const sent = refusal.headers['www-authenticate'];
  if (revision < '2025-11-25' || sent === undefined) return;
  const scope = challengeParameter(sent, 'scope');
  if (scope === undefined) {
    fault({ severity: 'info', message: 'The challenge does not name the scope to ask for.', sent });
  } else if (stateless && scope.split(' ').includes('offline_access')) {
    fault({ severity: 'warning', message: 'The challenge asks for `offline_access`.', sent });
  }
}
