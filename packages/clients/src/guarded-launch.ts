import { resolve } from 'node:path';
import { McpwardError } from '@mcpward/model';
import { referencedIn, withoutSecrets } from '@mcpward/secrets';
import type { GuardSetup } from './guard-entry';
import type { LaunchSettings } from './launch-settings';
import type { Launchable } from './target';

type ServerPart = Pick<GuardSetup, 'launch' | 'variables'>;

/** What a guard's entry holds of a server that mcpward's config defines. */
export function guardedByName(settings: LaunchSettings): ServerPart {
  const { command, args, env, cwd, url, headers, oauth } = settings;
  const named = referencedIn([command, args, env, cwd, url, headers, oauth]);
  return { variables: [...named, ...inheritedBy(settings)] };
}

/**
 * The entry of an imported server is about to be replaced, so the new one has to hold the command.
 * `onSecrets` is told of the variables that stand in for its secrets.
 */
export function guardedInFull(
  { name, root, ...server }: Launchable,
  flags: { command?: readonly string[]; url?: string },
  onSecrets: (variables: string[]) => void,
): ServerPart {
  // A client reads the words as they were typed, with none of our escapes.
  const [program, ...words] = flags.command ?? [];
  const typed = program === undefined ? {} : { command: program, args: words };
  const { settings, variables } = withoutSecrets({ ...server.settings, ...typed });
  if (variables.length > 0) onSecrets(variables);
  if (settings.command !== undefined) {
    const launch = { ...settings, cwd: resolve(root, settings.cwd ?? process.cwd()) };
    return { launch, variables: [...inheritedBy(settings), ...variables] };
  }
  const launch = { url: settings.url, headers: settings.headers };
  if (flags.url !== undefined) return { launch, variables: referencedIn(launch) };
  throw new McpwardError(
    `Only the client's config says where "${name}" is, and the guard would replace that entry.`,
    { remedy: `Give its url and headers under \`servers.${name}\` in mcpward.yaml first.` },
  );
}

function inheritedBy({ inherit_env }: LaunchSettings): string[] {
  return Array.isArray(inherit_env) ? inherit_env : [];
}
