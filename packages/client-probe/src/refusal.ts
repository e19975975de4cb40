import {
  asObject,
  challengeParameter,
  McpwardError,
  type HttpResponse,
  type Reply,
} from '@mcpward/model';
import { excerpt } from './channel/decode';

const lookInLog = "Look for the cause in the server's log.";
const statusRemedies = new Map([
  [404, 'Check the path of the URL. It often ends in /mcp, or in /sse for older servers.'],
  [405, 'Check the path of the URL: this one does not take MCP requests.'],
  [
    406,
    'The Accept header must hold both application/json and text/event-stream. Check that neither `headers` nor a gateway replaces it.',
  ],
  [407, 'The proxy wants credentials. Put them in HTTPS_PROXY or HTTP_PROXY.'],
  [429, 'The server limits how often it is asked. Try again later.'],
]);

/** Whether the server wants credentials, or better ones. */
export function isDenied({ http }: Pick<Reply, 'http'>): boolean {
  return http?.status === 401 || http?.status === 403;
}

/** A reply that should have held a result. */
export class Refusal extends McpwardError {
  // Private, so that printing the error shows no header.
  readonly #reply: Partial<Reply>;

  constructor(reply: Partial<Reply>, { message, remedy, evidence }: Explanation) {
    super(message, { remedy, evidence });
    this.#reply = reply;
  }

  get reply(): Partial<Reply> {
    return this.#reply;
  }
}

interface Explanation {
  message: string;
  remedy: string;
  evidence?: string;
}

export function refusalOf(method: string, reply: Partial<Reply>): Refusal {
  return new Refusal(reply, explain(method, reply));
}

function explain(method: string, reply: Partial<Reply>): Explanation {
  const { error, http, text = http?.body ?? '' } = reply;
  if (http && isDenied(reply)) return denial(http);

  const answered = `The server answered ${method} with`;
  const evidence = excerpt(text) || undefined;
  if (http && http.status >= 300) {
    const remedy = statusRemedies.get(http.status) ?? lookInLog;
    return { message: `${answered} HTTP ${http.status}.`, remedy, evidence };
  }
  if (error !== undefined) {
    const { code, message } = asObject(error);
    const which = typeof code === 'number' ? `error ${code}` : 'an error';
    const said = typeof message === 'string' ? `: ${excerpt(message)}` : '.';
    return { message: `${answered} ${which}${said}`, remedy: lookInLog, evidence };
  }
  const remedy = `Check that the ${http ? 'URL' : 'command'} is that of an MCP server.`;
  return { message: `${answered} something that is not its result.`, remedy, evidence };
}

function denial({ status, headers, body }: HttpResponse): Explanation {
  const challenge = headers['www-authenticate'] ?? '';
  const scheme = /^[\w-]+/.exec(challenge)?.[0];
  const scope = challengeParameter(challenge, 'scope');
  const error = challengeParameter(challenge, 'error');
  const oauth = challengeParameter(challenge, 'resource_metadata') !== undefined;

  const refused = status === 401 ? 'requires authentication' : 'refused access';
  const wanted = oauth ? 'an OAuth token' : `${scheme ?? 'other'} credentials`;
  const asks = scheme ? ` It asks for ${wanted}${scope ? ` with the scope "${scope}"` : ''}.` : '';
  return {
    message: `The server ${refused} (HTTP ${status}${error ? `, ${error}` : ''}).${asks}`,
    remedy:
      error === 'insufficient_scope'
        ? 'Use a token that has this scope: add it to `oauth.scope`, or to `mcpward login --scope`.'
        : 'Sign in with `mcpward login`, or give valid credentials in `headers` or `oauth`.',
    evidence:
      excerpt(challenge ? `WWW-Authenticate: ${withoutPaths(challenge)}` : body) || undefined,
  };
}

/** The address of a server's metadata ends in the server's own path, which may hold a secret. */
function withoutPaths(challenge: string): string {
  return challenge.replace(/(oauth-protected-resource)[/?][^"\s]{12,}/g, '$1/***');
}
