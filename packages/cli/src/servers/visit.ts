import { connect } from '@mcpward/client-probe';
import { McpwardError, type Connection, type Contract } from '@mcpward/model';
import { MaskedContract } from '@mcpward/secrets';
import pLimit from 'p-limit';
import { couldNotCheck, type Observed } from '../policy/observed';
import type { Project } from '../project';
import { connectionRule, handshakeRule, inputRule } from '../rules/own-rules';
import { noProgress, type Progress } from '../terminal/progress';
import { launchOf, type Launch } from './launch';
import type { Server } from './server';

export interface VisitOptions {
  /** How many servers run at once. */
  concurrency?: number;
  signal?: AbortSignal;
  progress?: (total: number) => Promise<Progress>;
  /** What the lockfile holds for a server. */
  pinnedAs?: (name: string) => Promise<Contract | undefined>;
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
  /** Keeps outcomes, even if a later step fails. */
  record: (observed: readonly Observed[]) => void;
  showActivity: (activity: string) => void;
}

export interface Visit<Value> {
  server: Server;
  observed: Observed[];
  /** Absent if the server could not be listed. */
  contract?: Contract;
  masked?: MaskedContract;
  /** What the work gave, if it finished. */
  value?: Value;
}

export type Work<Value> = (live: LiveServer) => Promise<Value>;

const defaultConcurrency = 4;

/** Does some work on each server while it runs. One server's failure is its own, and stops no other. */
export async function visitServers<Value>(
  project: Project,
  options: VisitOptions,
  work: Work<Value>,
): Promise<Visit<Value>[]> {
  const progress = (await options.progress?.(project.servers.length)) ?? noProgress;
  try {
    return await pLimit(options.concurrency ?? defaultConcurrency).map(
      project.servers,
      async (server) => {
        const visit = await withDeadline(project, server, options.signal, (signal) =>
          visitServer({ project, server, signal, progress, pinnedAs: options.pinnedAs }, work),
        );
        progress.finish(server.name, visit.contract ? 'done' : 'could not be checked');
        return visit;
      },
    );
  } finally {
    progress.stop();
  }
}

async function visitServer<Value>(
  {
    project,
    server,
    signal,
    progress,
    pinnedAs,
  }: { project: Project; server: Server; signal: AbortSignal; progress: Progress } & Pick<
    VisitOptions,
    'pinnedAs'
  >,
  work: Work<Value>,
): Promise<Visit<Value>> {
  const visit: Visit<Value> = { server, observed: [] };
  const showActivity = (activity: string): void => progress.update(server.name, activity);
  const record = (observed: readonly Observed[]): void => {
    visit.observed = visit.observed.concat(observed);
  };
  let stage = inputRule;
  let connection: Connection | undefined;
  try {
    const launch = launchOf(server, project.secrets);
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
    stage = connectionRule;
    const contract = (visit.contract = masked.checked);
    visit.masked = masked;
    visit.value = await work({
      server,
      launch,
      connection,
      contract,
      masked,
      signal,
      record,
      showActivity,
    });
  } catch (error) {
    record([couldNotCheck(stage, server.name, signal.aborted ? signal.reason : error)]);
  } finally {
    await connection?.close();
  }
  return visit;
}

/** Runs a task with a signal that aborts `timeouts.run_ms` after the command began. */
export async function withDeadline<Value>(
  { startedAt }: Project,
  { settings }: Server,
  outer: AbortSignal | undefined,
  task: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const { run_ms: runMs = 300_000 } = settings.timeouts ?? {};
  const deadline = new AbortController();
  const reason = new McpwardError(`The run took longer than timeouts.run_ms (${runMs} ms).`, {
    remedy: 'Raise timeouts.run_ms, or split the servers with --shard.',
  });
  const remaining = Math.max(0, startedAt + runMs - performance.now());
  const timer = setTimeout(() => deadline.abort(reason), remaining);
  try {
    return await task(outer ? AbortSignal.any([outer, deadline.signal]) : deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** The servers of a report. */
export function listedServers(
  visits: readonly Visit<unknown>[],
): { name: string; contract?: Contract }[] {
  return visits.map(({ server, contract }) => ({ name: server.name, contract }));
}
