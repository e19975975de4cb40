import type { Snapshot } from '@mcpward/model';
import { mayBeRounded, unreadParts } from '@mcpward/model/internal';
import type { Lockfile } from '../lockfile';

/** Brings a lockfile of version 1, or of the original mcpward, to version 2: it notes what that could not know. */
export function migrate(lockfile: Lockfile): Lockfile {
  const servers = [...lockfile.servers].map(
    ([name, server]) => [name, migrateServer(server)] as const,
  );
  return { ...lockfile, servers: new Map(servers) };
}

function migrateServer(snapshot: Snapshot): Snapshot {
  const { contract, unrecorded = [] } = snapshot;
  const parts = new Set([...unrecorded, ...unreadParts(contract), 'extensionListing' as const]);
  if (mayBeRounded(contract)) parts.add('exactNumbers');
  return { ...snapshot, unrecorded: [...parts].sort() };
}
