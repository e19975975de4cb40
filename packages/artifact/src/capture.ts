import type { Artifact, Identity } from '@mcpward/model';
import type { CommandLine, Environment } from './command';
import { normalizeEndpoint } from './endpoint';
import { referenceOf } from './launchers';
import { hashPinnedFiles } from './pinned-files';

export interface IdentityRequest {
  target: CommandLine | { url: string };
  /** The URL and arguments before variables were expanded, so that their values are not pinned. */
  urlAsWritten?: string;
  argsAsWritten?: readonly string[];
  /** The environment that the server was started with. */
  env: Environment;
  pin?: readonly string[];
  /** The folder of the config. */
  root: string;
}

/** Packages that only relay stdio to a remote server, whose URL is among their arguments. */
const bridges = new Set(['mcp-remote', 'mcp-proxy', 'supergateway']);

/**
 * Finds out which code is behind a server. Call it once the server has answered, since a launcher
 * installs on first use. It rejects only for a fault in `pin`: anything else is left undetermined.
 */
export async function captureIdentity(request: IdentityRequest): Promise<Identity> {
  const { target, env, pin = [], root } = request;
  const [artifact, files] = await Promise.all([
    'url' in target ? undefined : referenceOf(target, env, root).then((found) => found?.resolve()),
    pin.length > 0 ? hashPinnedFiles(pin, root) : undefined,
  ]);
  const url =
    'url' in target ? (request.urlAsWritten ?? target.url) : bridgedUrl(artifact, request);
  return {
    ...(url !== undefined && { endpoint: normalizeEndpoint(url) }),
    ...(artifact && { artifact }),
    ...(files && { files }),
  };
}

function bridgedUrl(
  artifact: Artifact | undefined,
  { target, argsAsWritten }: IdentityRequest,
): string | undefined {
  if (!artifact || !bridges.has(artifact.name) || 'url' in target) return undefined;
  const index = target.args?.findIndex((arg) => /^https?:\/\//i.test(arg)) ?? -1;
  return (argsAsWritten ?? target.args)?.[index];
}
