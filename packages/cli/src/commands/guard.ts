import { identityPlugin } from '@mcpward/artifact';
import { levelOf, missingPins, settingsOf } from '@mcpward/gate/internal';
import { startGuard } from '@mcpward/guard';
import { noLockError, readLockfileIfPresent } from '@mcpward/lockfile/internal';
import { listOf, McpwardError, messageOf, type Rule } from '@mcpward/model';
import { contractsOf } from '../drift/survey';
import { clientEntry } from '../guard/client-entry';
import { createJudge, type Pins } from '../guard/judge';
import { openOperator, type OperatorFlags } from '../guard/operator';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { loadRules } from '../rules/load-rules';
import { launchOf } from '../servers/launch';
import { loadRoster, onlyServer, type Roster } from '../servers/roster';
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
  const roster = await loadRoster(project);
  const server = serverToGuard(roster);
  if (options.printConfig) {
    const entry = clientEntry(project, server, options);
    await write(process.stdout, `${JSON.stringify(entry, null, 2)}\n`);
    await readPins(project, roster, server).catch((error: unknown) => {
      tell(`The guard will not start yet. ${messageOf(error)} Run \`mcpward baseline\` first.`);
    });
    return 0;
  }

  const { pinned, peers } = await readPins(project, roster, server);
  const rules = await gatingRules(project, server);
  const launch = launchOf(server, project.secrets);
  const operator = openOperator(server.name, project.secrets, options);
  try {
    const guard = await startGuard({
      target: launch.target,
      pinned: pinned.contract,
      judge: createJudge(project, { server, launch, rules, pinned, peers, operator }),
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

function serverToGuard(roster: Roster): Server {
  const names = roster.servers.map(({ name }) => name);
  if (names.length < 2) return onlyServer(roster);
  throw new McpwardError(`A guard stands in for one server, and the config has ${listOf(names)}.`, {
    remedy: `Name it, as in \`mcpward guard ${names[0] ?? ''}\`.`,
  });
}

/** A standing warning, such as for a floating version, is for `diff` to show and not for each start of a client. */
async function gatingRules(project: Project, server: Server): Promise<Rule[]> {
  const settings = settingsOf(project.config, server.name);
  return (await loadRules(project, [server])).filter(
    (rule) => !identityPlugin.rules.includes(rule) || levelOf(rule.id, settings) === 'error',
  );
}

/** Without a sound pin, the server is not even started. */
async function readPins(project: Project, roster: Roster, { name }: Server): Promise<Pins> {
  const lock = await readLockfileIfPresent(project.lockPath);
  if (!lock) throw noLockError(project.lockPath);
  const pinned = lock.servers.get(name);
  const [problem] = missingPins(roster.servers, lock.servers);
  if (pinned && !problem) return { pinned, peers: contractsOf({ ...roster, lock, visits: [] }) };
  throw new McpwardError(problem?.message ?? `Server "${name}" is not pinned.`, problem);
}
