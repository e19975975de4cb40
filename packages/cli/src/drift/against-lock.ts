import { existsSync } from 'node:fs';
import type { Lockfile } from '@mcpward/lockfile';
import { readLockfileIfPresent } from '@mcpward/lockfile/internal';
import { McpwardError, type Contract, type Snapshot } from '@mcpward/model';
import { restatePin } from '@mcpward/secrets';
import { notice, type Observed } from '../policy/observed';
import type { Project } from '../project';
import { lockRule } from '../rules/own-rules';
import { visitServers, type LiveServer, type Visit, type VisitOptions } from '../servers/visit';
import { serverRemoved } from './changes';
import { checkUses, compare } from './compare';
import type { Comparison } from './review-id';

export interface Survey {
  lock?: Lockfile;
  visits: Visit<Snapshot>[];
}

/** Visits the servers, and reads the lockfile while they start. A damaged one ends the visits. */
export async function survey(
  project: Project,
  options: VisitOptions,
  work: (live: LiveServer, lock: Lockfile | undefined) => Promise<Snapshot>,
): Promise<Survey> {
  const damaged = new AbortController();
  const signal = AbortSignal.any([damaged.signal, ...(options.signal ? [options.signal] : [])]);
  const pinnedAs = async (name: string): Promise<Contract | undefined> =>
    (await reading)?.servers.get(name)?.contract;
  const visiting = visitServers(project, { ...options, signal, pinnedAs }, async (live) =>
    work(live, await reading),
  );
  const reading = readLockfileIfPresent(project.lockPath);
  reading.catch((error: unknown) => damaged.abort(error));
  return { visits: await visiting, lock: await reading };
}

export function requireLock({ lockPath }: Project): void {
  if (!existsSync(lockPath)) throw noLockError(lockPath);
}

export function noLockError(file: string): McpwardError {
  return new McpwardError('There is no lockfile to compare with.', {
    location: { file },
    remedy:
      'Check the path, or run `mcpward baseline` to pin the servers, and commit the file that it writes.',
  });
}

/** The other configured servers: as they are now if they were listed, else as pinned. */
export function peersOf(
  project: Project,
  name: string,
  { lock, visits }: Survey,
): Record<string, Contract> {
  const peers = new Map<string, Contract>();
  for (const [other, { contract }] of lock?.servers ?? []) {
    if (!project.isGone(other)) peers.set(other, contract);
  }
  for (const { server, contract } of visits) if (contract) peers.set(server.name, contract);
  peers.delete(name);
  return Object.fromEntries(peers);
}

/** Compares each pinned server that was reached, and notes each that has left the config. */
export async function compareWithLock(
  project: Project,
  { lock, visits }: Survey,
): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  for (const { server, contract, masked, value: live } of visits) {
    const pinned = lock?.servers.get(server.name);
    if (!pinned || !live || !masked) continue;
    const peers = peersOf(project, server.name, { lock, visits });
    const observed = await compare(project, server, {
      before: restatePin(pinned, masked, live.identity),
      after: live,
      unmasked: contract,
      peers,
    });
    comparisons.push({ name: server.name, pinned, live, observed });
  }
  for (const [name, pinned] of lock?.servers ?? []) {
    if (project.isGone(name))
      comparisons.push({ name, pinned, observed: [serverRemoved(name, pinned)] });
  }
  return comparisons;
}

/** What the config asks for and the lockfile lacks. */
export function missingPins({ servers }: Project, lock: Lockfile): Observed[] {
  return servers.flatMap((server) => {
    const pinned = lock.servers.get(server.name);
    if (pinned) return checkUses(server, pinned.contract);
    const message = `Server "${server.name}" is not in the lockfile.`;
    return [
      notice('error', lockRule, server.name, {
        message,
        remedy: 'Pin it with `mcpward baseline`.',
      }),
    ];
  });
}
