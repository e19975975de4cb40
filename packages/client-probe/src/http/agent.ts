import { readFileSync } from 'node:fs';
import { Agent } from 'node:http';
import { McpwardError, messageOf } from '@mcpward/model';
import { proxyFor } from './proxy';

/** An idle socket is dropped before a typical server would drop it under a new request. */
const pooling = { keepAlive: true, timeout: 4000 };

/** An agent for one origin, which honours the proxy variables. */
export async function agentFor(url: URL): Promise<Agent> {
  const proxy = proxyFor(url);
  const secure = url.protocol === 'https:';
  if (proxy === undefined) {
    return secure ? new (await import('node:https')).Agent(pooling) : new Agent(pooling);
  }
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
    throw new McpwardError('The proxy variable does not hold an http or https URL.', {
      remedy: `Correct HTTPS_PROXY, HTTP_PROXY or ALL_PROXY, or add ${url.hostname} to NO_PROXY.`,
    });
  }
  const options = { ...pooling, ca: await trustedCertificates() };
  return secure
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, options)
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, options);
}

/** Node's own authorities and those in `SSL_CERT_FILE`, or `undefined` to leave it all to Node. */
export async function trustedCertificates(): Promise<string[] | undefined> {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS } = process.env;
  if (!SSL_CERT_FILE) return undefined;
  const { rootCertificates } = await import('node:tls');
  try {
    const files = [SSL_CERT_FILE, NODE_EXTRA_CA_CERTS].flatMap((file) => (file ? [file] : []));
    return [...rootCertificates, ...files.map((file) => readFileSync(file, 'utf8'))];
  } catch (error) {
    throw new McpwardError(`Could not read the trusted certificates: ${messageOf(error)}`, {
      remedy: 'Correct SSL_CERT_FILE or NODE_EXTRA_CA_CERTS.',
    });
  }
}
