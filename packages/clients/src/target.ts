import { resolve } from 'node:path';
import { McpwardError, type Location } from '@mcpward/model';
import type { Secrets } from '@mcpward/secrets';
import type { Expand } from '@mcpward/secrets/variables';
import type { LaunchSettings } from './launch-settings';

/** Nothing is expanded until it is needed, so offline commands need no secret. */
export interface Launchable {
  name: string;
  settings: LaunchSettings;
  /** The folder that its relative paths start from. */
  root: string;
  location?: Location;
  expand: Expand;
}

interface CommandTarget extends Pick<LaunchSettings, 'args' | 'env'> {
  command: string;
  cwd: string;
  inheritEnv?: boolean | string[];
}

interface UrlTarget extends Pick<LaunchSettings, 'headers'> {
  url: string;
  transport?: 'sse';
  oauth?: {
    issuer?: string;
    clientId?: string;
    clientSecret?: string;
    refreshToken?: string;
    scope?: string;
    redirectUri?: string;
  };
}

const stdioKeys = ['command', 'args', 'env', 'inherit_env', 'cwd'] as const;
const httpKeys = ['url', 'headers', 'oauth'] as const;

/** What to start or reach, with variables expanded. Their values are added to `secrets`. */
export function targetOf(server: Launchable, secrets: Secrets): CommandTarget | UrlTarget {
  return isStdio(server) ? stdioTarget(server, secrets) : httpTarget(server, secrets);
}

/** Tells the transport, and refuses settings that belong to the other one. */
function isStdio({ name, settings, location }: Launchable): boolean {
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

function stdioTarget({ settings, root, expand }: Launchable, secrets: Secrets): CommandTarget {
  const { command = '', args, env, clientEnv, cwd = '.', inherit_env: inheritEnv } = settings;
  const target = expand({ command, args, env, cwd }, secrets);
  return {
    ...target,
    ...(clientEnv && { env: { ...clientEnv, ...target.env } }),
    cwd: resolve(root, target.cwd),
    inheritEnv,
  };
}

function httpTarget({ settings, expand }: Launchable, secrets: Secrets): UrlTarget {
  const { url = '', headers, oauth, transport } = settings;
  const target = expand({ url, headers, oauth }, secrets);
  return {
    url: target.url,
    headers: target.headers,
    ...(transport === 'sse' && { transport }),
    oauth: target.oauth && {
      // An empty value, as `${NAME:-}` gives outside CI, is none.
      issuer: target.oauth.issuer || undefined,
      clientId: target.oauth.client_id || undefined,
      clientSecret: target.oauth.client_secret || undefined,
      refreshToken: target.oauth.refresh_token || undefined,
      scope: target.oauth.scope,
      redirectUri: target.oauth.redirect_uri || undefined,
    },
  };
}
