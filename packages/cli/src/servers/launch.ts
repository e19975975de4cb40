import type { ConnectOptions, HttpTarget, StdioTarget } from '@mcpward/client-probe';
import { childEnvironment } from '@mcpward/client-probe/internal';
import { targetOf } from '@mcpward/clients/internal';
import { secretsGivenTo, type Secrets } from '@mcpward/secrets';
import { signInsOf } from '../sign-in/sign-ins';
import { version } from '../version';
import type { Server } from './server';

/** All that the probe needs to reach a server, with variables expanded. */
export interface Launch {
  target: StdioTarget | HttpTarget;
  options: ConnectOptions;
  /** The secrets of this server alone, so that its lock entry does not depend on which others ran. */
  secrets: Secrets;
}

export function launchOf(server: Server, allSecrets: Secrets): Launch {
  const secrets = secretsOf(server, allSecrets);
  const { client, timeouts = {} } = server.settings;
  const target = targetOf(server, secrets);
  return {
    target: 'url' in target ? { ...target, signIns: signInsOf(server.name, target) } : target,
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
