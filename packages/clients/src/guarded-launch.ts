import { resolve } from 'node:path';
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
 * A server that is named on the line is in no config, so the entry has to hold its command.
 * `onSecrets` is told of the variables that stand in for its secrets.
 */
export function guardedInFull(
  { root, ...server }: Launchable,
  flags: { command?: readonly string[] },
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
  return { launch, variables: referencedIn(launch) };
}

function inheritedBy({ inherit_env }: LaunchSettings): string[] {
  return Array.isArray(inherit_env) ? inherit_env : [];
}
