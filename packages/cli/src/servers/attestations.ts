import type { CodeRequest } from '@mcpward/artifact';

export function attestationSource(
  env: NodeJS.ProcessEnv,
  deadline: AbortSignal,
): CodeRequest['attestations'] {
  return {
    trustedRoot: env.MCPWARD_SIGSTORE_ROOT,
    getJson: async (url) => (await import('./ask-registry')).askRegistry(url, deadline),
  };
}
