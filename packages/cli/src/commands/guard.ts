import { startGuard } from '@mcpward/guard';
import { readLockfileIfPresent } from '@mcpward/lockfile/internal';
import { listOf, McpwardError, messageOf } from '@mcpward/model';
import { missingPins, noLockError, peersOf } from '../drift/against-lock';
import { clientEntry } from '../guard/client-entry';
import { createJudge, type Pins } from '../guard/judge';
import { openOperator, type OperatorFlags } from '../guard/operator';
import { loadProject, onlyServer, type Project, type ProjectOptions } from '../project';
import { launchOf } from '../servers/launch';
import type { Server } from '../servers/server';
import { tell, write } from '../terminal/output';

export interface GuardCommandOptions extends ProjectOptions, OperatorFlags {
  strict?: boolean;
  /** Seconds between checks. */
  interval?: number;
  printConfig?: boolean;
}

/** Stands in for one server on stdin and stdout, until either side ends. Gives the exit code. */
export async function guardCommand(options: GuardCommandOptions): Promise<number> {
  if (options.interval !== undefined && !(options.interval > 0)) {
    throw new McpwardError('--interval must be a number of seconds above 0.');
  }
  const project = await loadProject(options);
  const server = serverToGuard(project);
  if (options.printConfig) {
    const entry = clientEntry(project, server, options);
    await write(process.stdout, `${JSON.stringify(entry, null, 2)}\n`);
    await readPins(project, server.name).catch((error: unknown) => {
      tell(`The guard will not start yet. ${messageOf(error)} Run \`mcpward baseline\` first.`);
    });
    return 0;
  }

  const { pinned, peers } = await readPins(project, server.name);
  const launch = launchOf(server, project.secrets);
  const operator = openOperator(server.name, project.secrets, options);
  try {
    const guard = await startGuard({
      target: launch.target,
      pinned: pinned.contract,
      judge: createJudge({ project, server, launch, pinned, peers, operator }),
      mode: options.strict ? 'strict' : options.observe ? 'observe' : 'enforce',
      intervalMs: options.interval && options.interval * 1000,
      timeouts: launch.options.timeouts,
      onEvent: operator.onEvent,
    });
    operator.started();
    if ((await guard.ended) === 'closed') return operator.couldNotCheck ? 2 : 0;
    operator.refusedToStart();
    return 1;
  } catch (error) {
    operator.failed(error);
    return 2;
  } finally {
    operator.close();
  }
}

function serverToGuard(project: Project): Server {
  const names = project.servers.map(({ name }) => name);
  if (names.length < 2) return onlyServer(project);
  throw new McpwardError(`A guard stands in for one server, and the config has ${listOf(names)}.`, {
    remedy: `Name it, as in \`mcpward guard ${names[0] ?? ''}\`.`,
  });
}

/** Without a sound pin, the server is not even started. */
async function readPins(project: Project, name: string): Promise<Pins> {
  const lock = await readLockfileIfPresent(project.lockPath);
  if (!lock) throw noLockError(project.lockPath);
  const pinned = lock.servers.get(name);
  const [problem] = missingPins(project, lock);
  if (pinned && !problem) return { pinned, peers: peersOf(project, name, { lock, visits: [] }) };
  throw new McpwardError(
    problem?.finding.message ?? `Server "${name}" is not pinned.`,
    problem?.finding,
  );
}
