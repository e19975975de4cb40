import type { CodeRequest } from '@mcpward/artifact';
import { Network, readBody } from '@mcpward/client-probe/internal';

const patienceMs = 5000;

/** Reaches a registry as the probe reaches a server: through the proxy, and with no credential. */
export function attestationSource(
  env: NodeJS.ProcessEnv,
  deadline: AbortSignal,
): CodeRequest['attestations'] {
  return {
    trustedRoot: env.MCPWARD_SIGSTORE_ROOT,
    async getJson(url) {
      const network = new Network();
      const signal = AbortSignal.any([deadline, AbortSignal.timeout(patienceMs)]);
      try {
        const headers = { accept: 'application/json' };
        const response = await network.request(url, { method: 'GET', headers, signal });
        const { statusCode = 0 } = response;
        if (statusCode === 429 || statusCode >= 500)
          throw new Error(`the registry answered ${statusCode}.`);
        return statusCode === 200
          ? (JSON.parse(String(await readBody(response))) as unknown)
          : undefined;
      } finally {
        network.close();
      }
    },
  };
}
