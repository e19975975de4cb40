import { resolve } from 'node:path';
import { guardEntry } from '@mcpward/clients';
import { guardedByName, guardedInFull } from '@mcpward/clients/internal';
import type { JsonObject } from '@mcpward/model';
import { howToSet } from '@mcpward/secrets';
import type { Project, ProjectOptions } from '../project';
import type { Server } from '../servers/server';
import { tell } from '../terminal/output';
import type { OperatorFlags } from './operator';

type Flags = ProjectOptions & OperatorFlags & { strict?: boolean; interval?: number };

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
    ...(isInConfig
      ? guardedByName(server.settings)
      : guardedInFull(server, flags, (names) => tell(howToSet(names)))),
  });
  return { mcpServers: { [server.name]: entry } };
}
