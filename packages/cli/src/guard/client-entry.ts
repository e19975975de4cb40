import { resolve } from 'node:path';
import { McpwardError, type JsonObject } from '@mcpward/model';
import { howToSet, referencedIn, withoutSecrets } from '@mcpward/secrets';
import type { GuardCommandOptions } from '../commands/guard';
import type { LaunchSettings } from '../config/types';
import type { Project } from '../project';
import type { Server } from '../servers/server';
import { tell } from '../terminal/output';

/** The entry that starts this guard from a client's config. Paths are absolute, since a client starts it anywhere. */
export function clientEntry(
  project: Project,
  server: Server,
  options: GuardCommandOptions,
): JsonObject {
  const path = (flag: string, file?: string): string[] =>
    file === undefined ? [] : [flag, resolve(project.cwd, file)];
  const { source, lockPath } = project;
  const args = [
    resolve(process.argv[1] ?? ''),
    'guard',
    server.name,
    ...path('--config', source?.file),
    ...path('--lockfile', source ? options.lockfile : lockPath),
    ...path('--log', options.log),
    ...path('--record', options.record),
    ...(options.strict ? ['--strict'] : []),
    ...(options.observe ? ['--observe'] : []),
    ...(options.interval === undefined ? [] : ['--interval', String(options.interval)]),
  ];
  const launch = isDefinedInConfig(project, server)
    ? byName(server.settings)
    : spelledOut(project, server);
  const entry = {
    command: process.execPath,
    args: [...args, ...launch.args],
    ...(Object.keys(launch.env).length > 0 && { env: launch.env }),
    ...(launch.cwd !== undefined && { cwd: launch.cwd }),
  };
  return { mcpServers: { [server.name]: entry } };
}

interface EntryParts {
  args: string[];
  env: Record<string, string>;
  cwd?: string;
}

function isDefinedInConfig({ config, options }: Project, { name }: Server): boolean {
  const written = config.server ?? config.servers?.[name];
  const isOnTheLine = options.url !== undefined || Boolean(options.command?.length);
  return !isOnTheLine && (written?.command ?? written?.url) !== undefined;
}

/** A client gives the guard few variables, so the entry asks for those that the server needs. */
function byName({
  command,
  args,
  env,
  cwd,
  url,
  headers,
  oauth,
  inherit_env,
}: LaunchSettings): EntryParts {
  const inherited = Array.isArray(inherit_env) ? inherit_env : [];
  return {
    args: [],
    env: references([
      ...referencedIn([command, args, env, cwd, url, headers, oauth]),
      ...inherited,
    ]),
  };
}

/** The entry of an imported server is about to be replaced, so the new one has to hold the command. */
function spelledOut({ options, cwd }: Project, { name, root, ...server }: Server): EntryParts {
  // A client reads the words as they were typed, with none of our escapes.
  const [program, ...words] = options.command ?? [];
  const typed = program === undefined ? {} : { command: program, args: words };
  const { settings, variables: secrets } = withoutSecrets({ ...server.settings, ...typed });
  if (secrets.length > 0) tell(howToSet(secrets));
  const { command, args = [], env = {}, url, headers = {}, inherit_env } = settings;
  if (command !== undefined) {
    const inherited = Array.isArray(inherit_env) ? inherit_env : [];
    const variables = { ...references([...inherited, ...secrets]), ...env };
    return {
      args: [
        ...Object.keys(variables).flatMap((variable) => ['--env', variable]),
        '--',
        command,
        ...args,
      ],
      env: variables,
      cwd: resolve(root, settings.cwd ?? cwd),
    };
  }
  if (url === undefined || options.url === undefined) {
    throw new McpwardError(
      `Only the client's config says where "${name}" is, and the guard would replace that entry.`,
      {
        remedy: `Give its url and headers under \`servers.${name}\` in mcpward.yaml first.`,
      },
    );
  }
  return {
    args: [
      '--url',
      url,
      ...Object.entries(headers).flatMap((header) => ['--header', header.join(': ')]),
    ],
    env: references(referencedIn([url, headers])),
  };
}

function references(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, `\${${name}}`]));
}
