import type { Snapshot } from '@mcpward/model';
import { mayBeRounded } from '@mcpward/model/internal';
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
  if (!mayBeRounded(contract)) return snapshot;
  return { ...snapshot, unrecorded: [...unrecorded, 'exactNumbers'] };
}
