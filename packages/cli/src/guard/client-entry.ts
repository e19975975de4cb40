import { guardEntry, readClientConfig } from '@mcpward/clients';
import { guardedByName, guardedInFull } from '@mcpward/clients/internal';
import { wrappedEntry } from '@mcpward/clients/wrap';
import type { JsonObject } from '@mcpward/model';
import { howToSet } from '@mcpward/secrets';
import type { Project } from '../project';
import { secretsOf } from '../servers/launch';
import type { Server } from '../servers/server';
import { tell } from '../terminal/output';
import { readOptionsOf } from './client-configs';
import {
  flagsToRepeat,
  launcherOf,
  portableFrom,
  wrapperFor,
  type GuardFlags,
} from './guard-words';

/** What `--print-config` prints: a client's config that repeats this command line. */
export async function clientEntry(
  project: Project,
  server: Server,
  flags: GuardFlags,
): Promise<JsonObject> {
  const { options, source, cwd, root } = project;
  const { file } = server.location ?? {};
  const isOnTheLine = options.url !== undefined || Boolean(options.command?.length);
  if (!isOnTheLine && file !== undefined && file !== source?.file)
    return asWrapped(project, server, file, flags);

  const repeated = flagsToRepeat(project, flags);
  const hasPaths = isOnTheLine || [repeated.lockfile, repeated.log, repeated.record].some(Boolean);
  const hasDir = hasPaths && !flags.absolute;
  const part = isOnTheLine
    ? guardedInFull(server, options, (names) => tell(howToSet(names)))
    : guardedByName(server.settings);
  const entry = guardEntry({
    ...part,
    mcpward: await launcherOf(project, flags),
    server: server.name,
    flags: { ...repeated, dir: hasDir ? portableFrom(root, cwd) : undefined },
    launch: { ...part.launch, cwd: flags.absolute ? part.launch?.cwd : undefined },
  });
  return { mcpServers: { [server.name]: entry } };
}

/** An imported entry, as `wrap` would write it. */
async function asWrapped(
  project: Project,
  server: Server,
  file: string,
  flags: GuardFlags,
): Promise<JsonObject> {
  const entries = await readClientConfig(file, readOptionsOf(project));
  const isOwn = (name: string): boolean =>
    name === server.name || server.name.startsWith(`${name} (`);
  const [{ name, path, written } = { name: '', path: [], written: {} }] = entries.filter((one) =>
    isOwn(one.name),
  );
  const entry = wrappedEntry(written, (await wrapperFor(file, project, flags))(name));
  const masked = secretsOf(server, project.secrets).maskCredentials(entry);
  if (JSON.stringify(masked) !== JSON.stringify(entry))
    tell(
      'Secrets are shown as variables here. `mcpward wrap` changes the file, and leaves them as they are.',
    );
  return path.reduceRight<JsonObject>((inner, key) => ({ [key]: inner }), masked);
}
