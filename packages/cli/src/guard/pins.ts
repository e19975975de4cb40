import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { closestKind, missingPins, pinNameFor, serverOfPin } from '@mcpward/gate/internal';
import type { GuardClient } from '@mcpward/guard';
import type { Lockfile } from '@mcpward/lockfile';
import { noLockError, readLockfileIfPresent } from '@mcpward/lockfile/internal';
import { McpwardError, type Contract, type Snapshot } from '@mcpward/model';
import { contractsOf } from '../drift/survey';
import type { Roster } from '../servers/roster';
import type { Server } from '../servers/server';
import { tell } from '../terminal/output';

export interface Pin {
  /** Of the entry in the lockfile. */
  name: string;
  /** The same object for as long as that entry stays the same. */
  pinned: Snapshot;
  /** The other servers in the lock, whose tools new text may try to steer. */
  peers: Record<string, Contract>;
}

/** One server's pins, kept up with the lockfile. */
export class Pins {
  private last: Pin | undefined;

  private constructor(
    private readonly file: string,
    private readonly server: Server,
    private readonly isGone: Roster['isGone'],
    private known: { stamp: string; lock: Lockfile },
  ) {}

  static async open(file: string, server: Server, isGone: Roster['isGone']): Promise<Pins> {
    const stamp = stampOf(file);
    return new Pins(file, server, isGone, { stamp, lock: await readLock(file, server) });
  }

  readonly stamp = (): string => stampOf(this.file);

  /** Rejects if the file has changed and cannot be read, as during a merge. What was read before then stands. */
  async refresh(): Promise<void> {
    const stamp = this.stamp();
    if (stamp === this.known.stamp) return;
    this.known.stamp = stamp;
    this.known.lock = await readLock(this.file, this.server);
  }

  /** The pin for this kind of client if there is one, or else the server's own. Throws if that is not sound. */
  for(client?: GuardClient): Pin {
    const { server, isGone, last } = this;
    const { lock } = this.known;
    const kind = client && closestKind(client, server.settings.clients ?? {});
    const hasOwnPin = kind !== undefined && lock.servers.has(pinNameFor(server.name, kind));
    const name = hasOwnPin ? pinNameFor(server.name, kind) : server.name;
    const pinned = lock.servers.get(name);
    const [problem] = missingPins([{ ...server, name }], lock.servers);
    if (!pinned || problem)
      throw new McpwardError(problem?.message ?? `Server "${name}" is not pinned.`, problem);
    return (this.last = {
      name,
      pinned: last && isDeepStrictEqual(last.pinned, pinned) ? last.pinned : pinned,
      peers: contractsOf({ lock, isGone, visits: [] }),
    });
  }
}

/** A fault in another entry is for `diff` to fail on, and no reason to take this server away too. */
async function readLock(file: string, { name: own }: Server): Promise<Lockfile> {
  const lock = await readLockfileIfPresent(file, {
    mayLeaveOut: ({ section, name, problem }) => {
      if (section === 'servers' && serverOfPin(name) === serverOfPin(own)) return false;
      tell(`mcpward guard: passing over "${name}" in the lockfile: ${problem}.`);
      return true;
    },
  });
  if (!lock) throw noLockError(file);
  return lock;
}

function stampOf(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}
