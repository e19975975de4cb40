import {
  missingPins,
  removedServer,
  serverDependency,
  type Dependency,
} from '@mcpward/gate/internal';
import type { Lockfile } from '@mcpward/lockfile';
import { asOpenLock, openLockfileIfPresent, type Pin } from '@mcpward/lockfile/internal';
import type { Contract, Finding } from '@mcpward/model';
import { restatePin } from '@mcpward/secrets';
import type { ExtensionSurvey } from '../extensions/capture';
import { withSettings } from '../gate';
import type { Project } from '../project';
import type { Checked } from '../report/locations';
import { withFormerTree } from '../servers/admit';
import type { Roster } from '../servers/roster';
import type { Server } from '../servers/server';
import { visitServers, type LiveServer, type Visit, type VisitOptions } from '../servers/visit';
import { collect, type Collected } from './collect';

/** The live servers beside the lockfile. */
export interface Survey extends Roster {
  lock?: Lockfile;
  visits: Visit<Collected>[];
  /** Absent where neither the config nor the lockfile has an extension. */
  captured?: ExtensionSurvey;
  /** What was found while the servers were selected and visited. */
  findings: Finding[];
}

/** Visits the servers for their facts. Each is judged by its pin before it starts, so the lockfile is opened first. */
export async function survey(
  project: Project,
  roster: Roster,
  options: VisitOptions & Pick<Scope, 'isCompared'> & { lock?: Lockfile; pinnedOnly?: boolean },
  whileRunning?: (live: LiveServer, collected: Collected, lock?: Lockfile) => Promise<void>,
): Promise<Survey> {
  const opened = options.lock
    ? asOpenLock(options.lock)
    : await openLockfileIfPresent(project.lockPath);
  const visits = await visitServers(project, roster.servers, {
    ...options,
    pinnedAs: async (name) => opened?.pinOf(name),
    // Or a new name would be a way to have any code run.
    refuse: (server, pinned) =>
      options.pinnedOnly && !pinned ? missingPins([server], new Map()) : [],
    whileStarting: opened?.whole,
    async collect(live) {
      const lock = await opened?.whole();
      const collected = await collect(live, lock?.servers.get(live.server.name));
      await whileRunning?.(live, collected, lock);
      return collected;
    },
  });
  const lock = await opened?.whole();
  const hasExtensions = roster.extensions.length > 0 || (options.lock ?? lock?.extensions);
  const captured = hasExtensions
    ? await (await import('../extensions/capture')).ExtensionSurvey.of(project, roster, lock)
    : undefined;
  const findings = [
    ...roster.problems,
    ...checkedIn({ visits, captured }).flatMap((one) => one.findings),
  ];
  return { ...roster, visits, captured, findings, lock };
}

/** The servers and the extensions. */
export function checkedIn({
  visits,
  captured,
}: Pick<Survey, 'visits' | 'captured'>): (Checked & { findings: Finding[] })[] {
  return [...visits, ...(captured?.entries ?? [])];
}

export interface Scope {
  /** Whether to report all that rules find in a server, and not only what its pin did not have. */
  inFull?: (pinned?: Pin) => boolean;
  isCompared?: (server: Server) => boolean;
  /** Facts beyond those of the visit. */
  factsOf?: (server: Server) => Dependency['facts'];
}

/** Everything that the lockfile pins or should pin, as the gate takes it. */
export function dependenciesOf(project: Project, surveyed: Survey, scope: Scope): Dependency[] {
  const { lock, visits, isGone } = surveyed;
  const listed = visits.flatMap(({ server, contract, masked, value, unstarted }): Dependency[] => {
    if (unstarted) return [unstarted];
    if (!contract || !masked) return [];
    const pinned =
      value && (scope.isCompared?.(server) ?? true) ? lock?.servers.get(server.name) : undefined;
    const inFull = scope.inFull?.(pinned) ?? false;
    if (!pinned && !inFull) return [];
    const live = value?.snapshot ?? { contract };
    const restated = pinned && withFormerTree(restatePin(pinned, masked, live.identity), value);
    const facts = { ...value?.facts, ...scope.factsOf?.(server), contract };
    const dependency = serverDependency(server.name, { pinned, restated, live, facts });
    return [withSettings(project, server, { ...dependency, inFull })];
  });
  const gone = [...(lock?.servers ?? [])].filter(([name]) => isGone(name));
  return [
    ...listed,
    ...gone.map(([name, pinned]) => removedServer(name, pinned)),
    ...(surveyed.captured?.dependencies(lock, scope) ?? []),
  ];
}

/** The configured servers: as they are now if they were listed, else as pinned. */
export function contractsOf(
  { lock, visits, isGone }: Pick<Survey, 'lock' | 'visits' | 'isGone'>,
  except?: string,
): Record<string, Contract> {
  const contracts = new Map<string, Contract>();
  for (const [name, { contract }] of lock?.servers ?? [])
    if (!isGone(name)) contracts.set(name, contract);
  for (const { server, contract } of visits) if (contract) contracts.set(server.name, contract);
  return Object.fromEntries([...contracts].filter(([name]) => name !== except));
}
