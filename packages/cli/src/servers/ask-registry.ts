import { Network, readBody } from '@mcpward/client-probe/internal';

const patienceMs = 5000;

/** Reaches a registry as the probe reaches a server: through the proxy, and with no credential. */
export async function askRegistry(url: URL, deadline: AbortSignal): Promise<unknown> {
  const network = new Network();
  const signal = AbortSignal.any([deadline, AbortSignal.timeout(patienceMs)]);
  try {
    const headers = { accept: 'application/json' };
    const response = await network.request(url, { method: 'GET', headers, signal });
    const { statusCode = 0 } = response;
    if (statusCode === 429 || statusCode >= 500)
      throw new Error(`the registry answered ${statusCode}.`);
    return statusCode === 200 ? JSON.parse(String(await readBody(response))) : undefined;
  } finally {
    network.close();
  }
}
