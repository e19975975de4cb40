import { childEnvironment } from '@mcpward/client-probe/internal';
import { McpwardError } from '@mcpward/model';
import { Secrets } from '../secrets';
import type { Server } from './server';

/** The secrets in all that a server is given, asked for or not. They are added to `allSecrets` too. */
export function secretsGivenTo({ settings, expand }: Server, allSecrets: Secrets): Secrets {
  const secrets = new Secrets(allSecrets);
  const expanded = (text = ''): string => {
    try {
      return expand(text, secrets);
    } catch (error) {
      // An unset variable stops only a command that starts the server.
      if (error instanceof McpwardError) return text;
      throw error;
    }
  };
  const { command, args = [], cwd, env, inherit_env: inheritEnv, url, headers, oauth } = settings;
  // Everything is expanded first, so that a value takes the name of its variable.
  const words = [command, ...args, url, cwd, oauth?.client_id, oauth?.scope].map(expanded);
  const named = Object.entries({
    ...env,
    ...headers,
    ...(oauth && { client_secret: oauth.client_secret }),
  }).map(([name, value]) => [name, expanded(value)] as const);
  const query = new URLSearchParams(url?.split('?')[1]);

  for (const [name, value] of named) secrets.add(name, value);
  for (const [name, value] of query) if (!value.includes('${')) secrets.add(name, value);
  secrets.addWords(words);
  // Our own requests to an HTTP server go through the same proxy.
  for (const [name, value] of Object.entries(childEnvironment({ inheritEnv }))) {
    secrets.add(name, value);
  }
  return secrets;
}
