import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { McpwardError } from '@mcpward/model';
import { codeOf } from '@mcpward/model/internal';
import { isLoopback } from './addresses';

/** Port 0 is any that is free. */
const anyPort = 'http://127.0.0.1:0/callback';
const pageHeaders = {
  'content-type': 'text/plain; charset=utf-8',
  'cache-control': 'no-store',
  connection: 'close',
};

/** Where the browser comes back to (RFC 8252). */
export interface Callback {
  redirectUri: string;
  /** The query of the first request that has the right `state`. */
  response: Promise<URLSearchParams>;
  close(): void;
}

export async function listenForCallback(
  state: string,
  onStranger: () => void,
  redirectUri = anyPort,
): Promise<Callback> {
  const url = URL.canParse(redirectUri) ? new URL(redirectUri) : undefined;
  if (url?.protocol !== 'http:' || !isLoopback(url)) {
    throw new McpwardError('oauth.redirect_uri is not an http address of this machine.', {
      remedy: 'Register one such as http://127.0.0.1:8976/callback for the client.',
    });
  }
  const server = createServer();
  const response = new Promise<URLSearchParams>((resolve) => {
    server.on('request', ({ url: asked = '' }, page) => {
      const [path, ...rest] = asked.split('?');
      const query = new URLSearchParams(rest.join('?'));
      if (path !== url.pathname) {
        page.writeHead(404, pageHeaders).end();
      } else if (query.get('state') === state) {
        page.once('close', () => resolve(query));
        page.writeHead(200, pageHeaders).end('You can close this page, and return to mcpward.\n');
      } else {
        // Any web page can make this request, so it does not end the sign-in either.
        onStranger();
        page
          .writeHead(400, pageHeaders)
          .end('This is not the sign-in that mcpward is waiting for.\n');
      }
    });
  });

  const host = url.hostname.replace('localhost', '127.0.0.1').replace(/[[\]]/g, '');
  await once(server.listen(Number(url.port || 80), host), 'listening').catch((error: unknown) => {
    throw new McpwardError(`Could not listen on ${url.host} (${String(codeOf(error))}).`, {
      remedy: 'Stop what uses that port, or set another in oauth.redirect_uri.',
    });
  });
  const { port } = server.address() as AddressInfo;
  return {
    // Issuers compare it letter by letter.
    redirectUri: url.port === '0' ? redirectUri.replace(':0', `:${port}`) : redirectUri,
    response,
    close: () => server.close().closeAllConnections(),
  };
}
