import { isSuccessStatus, type Connection } from '@mcpward/model';
import { shown } from '../../live/replies';
import { onFresh } from '../../live/side-connections';
import { httpExchangesOf } from '../../live/wire';
import { liveRequirement, type LiveCheck } from '../../requirement';
import { lastLegacyRevision, pages } from '../../specification';

const header = 'mcp-session-id';

export const httpSession = liveRequirement({
  id: 'compliance/http-session',
  level: 'MUST',
  severity: 'warning',
  page: pages.http,
  revisions: { from: '2025-03-26', to: lastLegacyRevision },
  transports: ['http'],
  summary: 'A session id is visible ASCII, is required once given, and gets 404 once it has ended.',
  help:
    'Only 404 tells a client to start a new session, so with any other status it never recovers ' +
    'from a restart of the server. Answer 404 to an id that you do not know, and 400 to a request ' +
    'without one. Both are warnings, since servers that follow the examples of the TypeScript SDK ' +
    'answer 400 to either. An id with other characters than 0x21 to 0x7E is an error.',
  async check(context) {
    const id = sessionIdOf(context.connection);
    if (id === undefined) {
      context.skip('The server does not use sessions.');
      return;
    }
    // The id is a credential, so it is no evidence.
    if (!/^[\x21-\x7e]+$/.test(id)) {
      context.fault({ severity: 'error', message: 'The session id is not all visible ASCII.' });
    }
    await onFresh(context, 'a request outside a session', {}, (side) => probe(context, side));
  },
});

function sessionIdOf({ wire }: Connection): string | undefined {
  const opened = httpExchangesOf(wire).filter(({ response }) => isSuccessStatus(response));
  return opened.map(({ response }) => response.headers[header]).find((id) => id !== undefined);
}

async function probe({ fault }: LiveCheck, side: Connection): Promise<void> {
  const outside = await side.request('ping', {}, { headers: { [header]: null } });
  // A server that serves it does not require the id, which is allowed.
  if (outside.http && !isSuccessStatus(outside.http) && outside.http.status !== 400) {
    fault({
      message: 'A request without its session id does not get HTTP 400.',
      sent: shown(outside),
    });
  }
  const headers = { [header]: sessionIdOf(side) ?? null };
  const deletion = await side.sendRaw('', { httpMethod: 'DELETE' });
  if (!deletion || !isSuccessStatus(deletion)) return;
  const late = await side.request('ping', {}, { headers });
  if (late.http?.status !== 404) {
    fault({ message: 'A session that has ended does not get HTTP 404.', sent: shown(late) });
  }
}
