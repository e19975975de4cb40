import { connect } from '@mcpward/client-probe';
import { connectionRule, couldNotCheck, handshakeRule, inputRule } from '@mcpward/gate/internal';
import type { Connection, Contract, Finding } from '@mcpward/model';
import { MaskedContract } from '@mcpward/secrets';
import pLimit from 'p-limit';
import type { Project } from '../project';
import { noProgress, type Progress } from '../terminal/progress';
import { withDeadline } from './deadline';
import { launchOf, type Launch } from './launch';
import type { Server } from './server';

export interface VisitOptions {
  /** How many servers run at once. */
  concurrency?: number;
  signal?: AbortSignal;
  progress?: (total: number) => Promise<Progress>;
}

/** What a command adds to a visit, in the order that it happens. */
export interface Steps<Value> {
  /** Before anything of the server runs. It gives the reasons not to start it, if there are any. */
  admit?: (server: Server) => Finding[] | Promise<Finding[]>;
  /** What the lockfile holds for a server. */
  pinnedAs?: (name: string) => Promise<Contract | undefined>;
  /** While the server runs, once it has been listed. */
  collect?: (live: LiveServer) => Promise<Value>;
}

/** A server that is running and has been listed. */
export interface LiveServer {
  server: Server;
  launch: Launch;
  connection: Connection;
  /** As sent, but for secrets. */
  contract: Contract;
  masked: MaskedContract;
  /** Aborts when `timeouts.run_ms` is over. */
  signal: AbortSignal;
  /** Keeps findings, even if a later step fails. */
  record: (findings: readonly Finding[]) => void;
  showActivity: (activity: string) => void;
}

export interface Visit<Value = unknown> {
  server: Server;
  findings: Finding[];
  /** Absent if the server was not listed. */
  contract?: Contract;
  masked?: MaskedContract;
  /** What `collect` gave, if it finished. */
  value?: Value;
}

const defaultConcurrency = 4;

/** Admits, starts and lists each server, and collects from it. One server's failure stops no other. */
export async function visitServers<Value>(
  project: Project,
  servers: readonly Server[],
  options: VisitOptions & Steps<Value>,
): Promise<Visit<Value>[]> {
  if (servers.length === 0) return [];
  const progress = (await options.progress?.(servers.length)) ?? noProgress;
  const visit = async (server: Server, deadline: AbortSignal): Promise<Visit<Value>> => {
    const signal = AbortSignal.any([deadline, ...(options.signal ? [options.signal] : [])]);
    const showActivity = (activity: string): void => progress.update(server.name, activity);
    const visited = await visitServer(project, { server, signal, showActivity }, options);
    progress.finish(server.name, visited.contract ? 'done' : 'could not be checked');
    return visited;
  };
  try {
    return await pLimit(options.concurrency ?? defaultConcurrency).map(servers, (server) =>
      withDeadline(server, project, (deadline) => visit(server, deadline)),
    );
  } finally {
    progress.stop();
  }
}

async function visitServer<Value>(
  { secrets }: Project,
  given: Pick<LiveServer, 'server' | 'signal' | 'showActivity'>,
  { admit, pinnedAs, collect }: Steps<Value>,
): Promise<Visit<Value>> {
  const { server, signal, showActivity } = given;
  const visit: Visit<Value> = { server, findings: [] };
  const record = (findings: readonly Finding[]): void => {
    visit.findings = visit.findings.concat(findings);
  };
  // The rule under which a failure at this point is reported.
  let stage = inputRule;
  let connection: Connection | undefined;
  try {
    const refusals = (await admit?.(server)) ?? [];
    if (refusals.length > 0) return { server, findings: refusals };
    const launch = launchOf(server, secrets);
    launch.options.signal = signal;

    stage = handshakeRule;
    signal.throwIfAborted();
    showActivity('starting');
    connection = await connect(launch.target, launch.options);

    stage = connectionRule;
    showActivity('listing');
    const masked = new MaskedContract(await connection.capture(), launch.secrets);
    stage = inputRule;
    masked.requireMaskable(await pinnedAs?.(server.name));
    const listed = { contract: masked.checked, masked };
    Object.assign(visit, listed);

    stage = connectionRule;
    visit.value = await collect?.({ ...given, ...listed, launch, connection, record });
  } catch (error) {
    record([couldNotCheck(stage, server.name, signal.aborted ? signal.reason : error)]);
  } finally {
    await connection?.close();
  }
  return visit;
}
