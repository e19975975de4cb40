import { setImmediate } from 'node:timers/promises';
import { connect } from '@mcpward/client-probe';
import {
  connectionRule,
  couldNotCheck,
  handshakeRule,
  holdsStart,
  inputRule,
  type Dependency,
} from '@mcpward/gate/internal';
import { asOpenPin, readLockfileIfPresent, type OpenPin } from '@mcpward/lockfile/internal';
import { McpwardError, type Connection, type Contract, type Finding } from '@mcpward/model';
import { MaskedContract } from '@mcpward/secrets';
import pLimit from 'p-limit';
import type { Project } from '../project';
import { noProgress, type Progress } from '../terminal/progress';
import { admit, isSandboxed, type Admission, type ServerCode } from './admit';
import { attestationSource } from './attestations';
import { withDeadline } from './deadline';
import { launchOf, type Launch } from './launch';
import type { Server } from './server';

export interface VisitOptions {
  /** How many servers run at once. */
  concurrency?: number;
  signal?: AbortSignal;
  /** Start a server even if its code is refused. */
  launch?: boolean;
  /** By name: the review id of refused code that may be started. */
  acceptedCode?: ReadonlyMap<string, string>;
  progress?: (total: number) => Promise<Progress>;
  /** With it, the last servers are not waited for as they stop. The caller awaits each promise before it ends. */
  onStopping?: (stopped: Promise<void>) => void;
}

/** What a command adds to a visit, in the order that it happens. */
export interface Steps<Value> {
  /** What the lockfile holds for a server, in a command that compares the two. */
  pinnedAs?: (name: string) => Promise<OpenPin | undefined>;
  /** Before anything of the server is fetched. It gives the reasons to leave it alone, if there are any. */
  refuse?: (server: Server, pinned?: OpenPin) => Finding[];
  isCompared?: (server: Server) => boolean;
  /** Before anything is sent to a server. If it rejects, so do all the visits. */
  whileStarting?: () => Promise<unknown>;
  /** While the server runs, once it has been listed. */
  collect?: (live: LiveServer) => Promise<Value>;
}

/** A server that is running and has been listed. */
export interface LiveServer {
  server: Server;
  launch: Launch;
  code: ServerCode;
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
  /** Its code against its pin, if that is why it was not started. */
  unstarted?: Dependency;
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
  const failure = new AbortController();
  const whileStarting = async (): Promise<void> => {
    await options.whileStarting?.().catch((error: unknown) => failure.abort(error));
    failure.signal.throwIfAborted();
  };
  const limit = pLimit(options.concurrency ?? defaultConcurrency);
  const close = async (connection: Connection): Promise<void> => {
    // The next server may need what this one holds, such as a port.
    if (!options.onStopping || limit.pendingCount > 0) return connection.close();
    options.onStopping(connection.close());
    // The end of its input goes out only on the next turn.
    await setImmediate();
  };
  const signals = [failure.signal, ...(options.signal ? [options.signal] : [])];
  const visit = async (server: Server, deadline: AbortSignal): Promise<Visit<Value>> => {
    failure.signal.throwIfAborted();
    const signal = AbortSignal.any([deadline, ...signals]);
    const showActivity = (activity: string): void => progress.update(server.name, activity);
    const given = { server, signal, showActivity };
    const visited = await visitServer(project, given, { ...options, whileStarting, close });
    await whileStarting();
    progress.finish(
      server.name,
      visited.contract ? 'done' : visited.unstarted ? 'not started' : 'could not be checked',
    );
    return visited;
  };
  try {
    return await limit.map(servers, (server) =>
      withDeadline(server, project, (deadline) => visit(server, deadline)),
    );
  } finally {
    progress.stop();
  }
}

async function visitServer<Value>(
  project: Project,
  given: Pick<LiveServer, 'server' | 'signal' | 'showActivity'>,
  options: VisitOptions & Steps<Value> & { close: (connection: Connection) => Promise<void> },
): Promise<Visit<Value>> {
  const { server, signal, showActivity } = given;
  const { refuse, pinnedAs, isCompared, whileStarting, collect } = options;
  const visit: Visit<Value> = { server, findings: [] };
  const record = (findings: readonly Finding[]): void => {
    visit.findings = visit.findings.concat(findings);
  };
  // The rule under which a failure at this point is reported.
  let stage = inputRule;
  let connection: Connection | undefined;
  try {
    const pinned = await (pinnedAs ? pinnedAs(server.name) : pinToKeepTo(project, server, options));
    const refusals = refuse?.(server, pinned) ?? [];
    if (refusals.length > 0) return { server, findings: refusals };
    const written = launchOf(server, project.secrets);
    const { code, review, ready } = await admit(project, server, written, {
      pinned: isCompared?.(server) === false ? undefined : pinned,
      attestations: (pinnedAs ?? pinned) && attestationSource(project.env, signal),
      signal,
      showActivity,
    });
    if (review && !isSandboxed(project, server) && isHeld(server, review, options)) {
      if (pinnedAs) return { ...visit, unstarted: review.dependency };
      throw notStarted(review);
    }
    const launch = await ready();
    launch.options.signal = signal;

    stage = handshakeRule;
    signal.throwIfAborted();
    showActivity('starting');
    connection = await connect(launch.target, { ...launch.options, whileStarting });

    stage = connectionRule;
    showActivity('listing');
    const masked = new MaskedContract(await connection.capture(), launch.secrets);
    stage = inputRule;
    masked.requireMaskable(pinnedAs && (await pinned?.whole())?.contract);
    const listed = { contract: masked.checked, masked };
    Object.assign(visit, listed);

    stage = connectionRule;
    visit.value = await collect?.({ ...given, ...listed, launch, code, connection, record });
  } catch (error) {
    record([couldNotCheck(stage, server.name, signal.aborted ? signal.reason : error)]);
  } finally {
    if (connection) await options.close(connection);
  }
  return visit;
}

type Review = NonNullable<Admission['review']>;

function isHeld({ name }: Server, { verdict }: Review, options: VisitOptions): boolean {
  const isAccepted = verdict.reviews.some(({ id }) => id === options.acceptedCode?.get(name));
  return !options.launch && !isAccepted && [...verdict.failing].some(holdsStart);
}

/** A command that compares nothing still starts no refused code for a server of the config. */
async function pinToKeepTo(
  { lockPath }: Project,
  { name, settings, location }: Server,
  { launch }: VisitOptions,
): Promise<OpenPin | undefined> {
  if (launch || !location || settings.command === undefined) return undefined;
  // A damaged lockfile is for the commands that need it to report.
  const pin = (await readLockfileIfPresent(lockPath).catch(() => undefined))?.servers.get(name);
  return pin && asOpenPin(pin);
}

function notStarted({ verdict }: Review): McpwardError {
  const [first] = [...verdict.failing].filter(holdsStart);
  return new McpwardError(`Not started, since ${first?.message}.`, {
    remedy:
      'Review it with `mcpward diff`. To go on, add --sandbox, or --launch to run it unconfined.',
  });
}
