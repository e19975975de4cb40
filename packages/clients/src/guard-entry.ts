import type { LaunchSettings } from './launch-settings';

export interface GuardSetup {
  /** The words that start mcpward. */
  mcpward: readonly [string, ...string[]];
  server: string;
  /** Flags of `mcpward guard` by name. */
  flags?: Record<string, string | number | boolean | undefined>;
  /** How the server is started or reached, with no secret in it, unless mcpward's config says so. */
  launch?: LaunchSettings;
  /** What the server needs from the environment. A client passes on few variables unless asked. */
  variables?: readonly string[];
}

export interface GuardEntry {
  command: string;
  args: string[];
  env?: Record<string, string>;
  cwd?: string;
}

/** The entry of a client's config that starts the guard in place of a server. */
export function guardEntry(setup: GuardSetup): GuardEntry {
  const { mcpward, server, flags = {}, launch = {}, variables = [] } = setup;
  const [command, ...words] = mcpward;
  const env = {
    ...Object.fromEntries(variables.map((name) => [name, `\${${name}}`])),
    ...launch.env,
  };
  return {
    command,
    args: [
      ...words,
      'guard',
      server,
      ...flagWords(flags),
      ...launchWords(launch, Object.keys(env)),
    ],
    ...(Object.keys(env).length > 0 && { env }),
    ...(launch.cwd !== undefined && { cwd: launch.cwd }),
  };
}

export function flagWords(flags: NonNullable<GuardSetup['flags']>): string[] {
  return Object.entries(flags).flatMap(([name, value = false]) => {
    if (typeof value === 'boolean') return value ? [`--${name}`] : [];
    return [`--${name}`, String(value)];
  });
}

function launchWords(
  { command, args = [], url, headers = {} }: LaunchSettings,
  variables: readonly string[],
): string[] {
  if (command !== undefined)
    return [...variables.flatMap((name) => ['--env', name]), '--', command, ...args];
  if (url === undefined) return [];
  return [
    '--url',
    url,
    ...Object.entries(headers).flatMap((header) => ['--header', header.join(': ')]),
  ];
}
