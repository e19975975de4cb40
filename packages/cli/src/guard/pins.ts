import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { closestKind, missingPins, pinNameFor, serverOfPin } from '@mcpward/gate/internal';
import type { GuardClient } from '@mcpward/guard';
import type { Lockfile } from '@mcpward/lockfile';
import { noLockError, readLockfileIfPresent } from '@mcpward/lockfile/internal';
import { McpwardError, type Contract, type Snapshot } from '@mcpward/model';
import { readConfig } from '../config/read-config';
import { contractsOf } from '../drift/survey';
import { serverNamed, type Project } from '../project';
import type { Server } from '../servers/server';
import { tell } from '../terminal/output';
import type { Found } from './find-server';

export interface Pin extends Pick<Found, 'project' | 'server'> {
  /** Of the entry in the lockfile. */
  name: string;
  /** The same object for as long as that entry stays the same. */
  pinned: Snapshot;
  /** The other servers in the lock, whose tools new text may try to steer. */
  peers: Record<string, Contract>;
}

/** One server's pins and its policy, kept up with the lockfile and the config. */
export class Pins {
  private last: Pin | undefined;

  private constructor(
    private found: Found,
    private known: { stamp: string; lock: Lockfile },
  ) {}

  static async open(found: Found): Promise<Pins> {
    const stamp = stampOf(found.project);
    return new Pins(found, { stamp, lock: await readLock(found.project.lockPath, found.server) });
  }

  readonly stamp = (): string => stampOf(this.found.project);

  /**
   * Rejects if a file has changed and cannot be read, as during a merge. What was read before then
   * stands. The config comes first, so that no tool is ever pinned without its denial.
   */
  async refresh(): Promise<void> {
    const stamp = this.stamp();
    if (stamp === this.known.stamp) return;
    this.known.stamp = stamp;
    this.found = await withNewPolicy(this.found);
    this.known.lock = await readLock(this.found.project.lockPath, this.found.server);
  }

  /** The pin for this kind of client if there is one, or else the server's own. Throws if that is not sound. */
  for(client?: GuardClient): Pin {
    const { found, last } = this;
    const { project, server, isGone } = found;
    const { lock } = this.known;
    const kind = client && closestKind(client, server.settings.clients ?? {});
    const hasOwnPin = kind !== undefined && lock.servers.has(pinNameFor(server.name, kind));
    const name = hasOwnPin ? pinNameFor(server.name, kind) : server.name;
    const pinned = lock.servers.get(name);
    const [problem] = missingPins([{ ...server, name }], lock.servers);
    if (!pinned || problem)
      throw new McpwardError(problem?.message ?? `Server "${name}" is not pinned.`, problem);
    return (this.last = {
      project,
      server,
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

/** How the server is started stays as it was: it is running. */
async function withNewPolicy(found: Found): Promise<Found> {
  const { project, server } = found;
  if (!project.source) return found;
  const { config, source } = await readConfig(project.source.file);
  if (isDeepStrictEqual(config, project.config)) return found;
  const current = { ...project, config, source };
  const { allow, deny, volatile, clients } = serverNamed(current, server.name).settings;
  return {
    ...found,
    project: current,
    server: { ...server, settings: { ...server.settings, allow, deny, volatile, clients } },
  };
}

function stampOf({ lockPath, source }: Project): string {
  return [lockPath, source?.file ?? []].flat().map(stampOfFile).join();
}

function stampOfFile(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}
