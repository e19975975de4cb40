import { McpwardError } from '@mcpward/model';
import { Secrets } from './secrets';

/** What starts or reaches a server, as a config writes it. */
export interface LaunchSettings {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  url?: string;
  headers?: Record<string, string>;
  oauth?: { client_id?: string; client_secret?: string; refresh_token?: string; scope?: string };
}

interface Surroundings {
  /** Replaces the variables in a text, and adds each to `secrets`. */
  expand?: (text: string, secrets: Secrets) => string;
  /** The variables that the server gets unasked. */
  inherited?: Record<string, string>;
  /** Learns these secrets too, to mask what speaks of several servers. */
  parent?: Secrets;
}

/** The secrets in all that a server is given, asked for or not. */
export function secretsGivenTo(
  { command, args = [], cwd, env, url, headers, oauth }: LaunchSettings,
  { expand = (text) => text, inherited = {}, parent }: Surroundings = {},
): Secrets {
  const secrets = new Secrets(parent);
  const expanded = (text = ''): string => {
    try {
      return expand(text, secrets);
    } catch (error) {
      // An unset variable stops only a command that starts the server.
      if (error instanceof McpwardError) return text;
      throw error;
    }
  };
  // Everything is expanded first, so that a value takes the name of its variable.
  const words = [command, ...args, url, cwd, oauth?.client_id, oauth?.scope].map(expanded);
  const named = Object.entries({
    ...env,
    ...headers,
    ...(oauth?.client_secret && { client_secret: oauth.client_secret }),
    ...(oauth?.refresh_token && { refresh_token: oauth.refresh_token }),
  }).map(([name, value]) => [name, expanded(value)] as const);
  const query = new URLSearchParams(url?.split('?')[1]);

  for (const [name, value] of named) secrets.add(name, value);
  for (const [name, value] of query) if (!value.includes('${')) secrets.add(name, value);
  secrets.addWords(words);
  for (const [name, value] of Object.entries(inherited)) secrets.add(name, value);
  return secrets;
}
