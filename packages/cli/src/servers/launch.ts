import { resolve } from 'node:path';
import type { ConnectOptions, HttpTarget, StdioTarget } from '@mcpward/client-probe';
import { childEnvironment } from '@mcpward/client-probe/internal';
import { McpwardError } from '@mcpward/model';
import { secretsGivenTo, type Secrets } from '@mcpward/secrets';
import type { LaunchSettings } from '../config/types';
import { version } from '../version';
import type { Server } from './server';

/** All that the probe needs to reach a server, with variables expanded. */
export interface Launch {
  target: StdioTarget | HttpTarget;
  options: ConnectOptions;
  /** The secrets of this server alone, so that its lock entry does not depend on which others ran. */
  secrets: Secrets;
}

const stdioKeys = ['command', 'args', 'env', 'inherit_env', 'cwd'] as const;
const httpKeys = ['url', 'headers', 'oauth'] as const;

export function launchOf(server: Server, allSecrets: Secrets): Launch {
  const secrets = secretsOf(server, allSecrets);
  const { client, timeouts = {} } = server.settings;
  const target = isStdio(server) ? stdioTarget(server, secrets) : httpTarget(server, secrets);
  return {
    target,
    secrets,
    options: {
      client: { version, ...server.expand(client) },
      timeouts: {
        connectMs: timeouts.connect_ms,
        callMs: timeouts.call_ms,
        settleMs: timeouts.settle_ms,
      },
    },
  };
}

export function secretsOf({ settings, expand }: Server, parent: Secrets): Secrets {
  // Our own requests to an HTTP server go through the same proxy.
  const inherited = childEnvironment({ inheritEnv: settings.inherit_env });
  return secretsGivenTo(settings, { expand, inherited, parent });
}

/** Tells the transport, and refuses settings that belong to the other one. */
function isStdio({ name, settings, location }: Server): boolean {
  const { transport = settings.command === undefined && settings.url ? 'http' : 'stdio' } =
    settings;
  const [[needed], foreign] = transport === 'stdio' ? [stdioKeys, httpKeys] : [httpKeys, stdioKeys];
  if (settings[needed] === undefined) {
    throw new McpwardError(`Server "${name}" has no "${needed}".`, {
      location,
      remedy:
        'Give it a "command" to start or a "url" to reach, or import a client config that defines it.',
    });
  }
  const stray = foreign.find((key) => settings[key] !== undefined);
  if (stray) {
    throw new McpwardError(`Server "${name}" has both "${needed}" and "${stray}".`, {
      location,
      remedy: `A ${transport} server takes no "${stray}": remove one of them.`,
    });
  }
  return transport === 'stdio';
}

function stdioTarget({ settings, root, expand }: Server, secrets: Secrets): StdioTarget {
  const { command = '', args, env, cwd = '.', inherit_env: inheritEnv } = settings;
  const target = expand({ command, args, env, cwd }, secrets);
  return { ...target, cwd: resolve(root, target.cwd), inheritEnv };
}

function httpTarget({ settings, expand }: Server, secrets: Secrets): HttpTarget {
  const { url = '', headers, oauth, transport }: LaunchSettings = settings;
  const target = expand({ url, headers, oauth }, secrets);
  return {
    url: target.url,
    headers: target.headers,
    ...(transport === 'sse' && { transport }),
    oauth: target.oauth && {
      issuer: target.oauth.issuer,
      clientId: target.oauth.client_id,
      clientSecret: target.oauth.client_secret,
      scope: target.oauth.scope,
    },
  };
}
