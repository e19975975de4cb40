import { resolve } from 'node:path';
import { guardEntry, type GuardSetup, type LaunchSettings } from '@mcpward/clients';
import { McpwardError, type JsonObject } from '@mcpward/model';
import { howToSet, referencedIn, withoutSecrets } from '@mcpward/secrets';
import type { Project, ProjectOptions } from '../project';
import type { Server } from '../servers/server';
import { tell } from '../terminal/output';
import type { OperatorFlags } from './operator';

type Flags = ProjectOptions & OperatorFlags & { strict?: boolean; interval?: number };
type ServerPart = Pick<GuardSetup, 'launch' | 'variables'>;

/** What `--print-config` prints: a client's config that repeats this command line. */
export function clientEntry(
  { config, source, lockPath }: Project,
  server: Server,
  flags: Flags,
): JsonObject {
  const { strict, observe, interval } = flags;
  const [log, record] = [flags.log, flags.record].map((file) => file && resolve(file));
  const lockfile = source && flags.lockfile === undefined ? undefined : lockPath;
  const written = config.server ?? config.servers?.[server.name];
  const isOnTheLine = flags.url !== undefined || Boolean(flags.command?.length);
  const isInConfig = !isOnTheLine && (written?.command ?? written?.url) !== undefined;
  const entry = guardEntry({
    mcpward: [process.execPath, resolve(process.argv[1] ?? '')],
    server: server.name,
    flags: { config: source?.file, lockfile, log, record, strict, observe, interval },
    ...(isInConfig ? byName(server.settings) : spelledOut(server, flags)),
  });
  return { mcpServers: { [server.name]: entry } };
}

function byName(settings: LaunchSettings): ServerPart {
  const { command, args, env, cwd, url, headers, oauth } = settings;
  const named = referencedIn([command, args, env, cwd, url, headers, oauth]);
  return { variables: [...named, ...inheritedBy(settings)] };
}

/** The entry of an imported server is about to be replaced, so the new one has to hold the command. */
function spelledOut({ name, root, ...server }: Server, flags: Flags): ServerPart {
  // A client reads the words as they were typed, with none of our escapes.
  const [program, ...words] = flags.command ?? [];
  const typed = program === undefined ? {} : { command: program, args: words };
  const { settings, variables } = withoutSecrets({ ...server.settings, ...typed });
  if (variables.length > 0) tell(howToSet(variables));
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
