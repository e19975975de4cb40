import { identityPlugin } from '@mcpward/artifact';
import { scanText } from '@mcpward/checks-poisoning';
import { levelOf, settingsOf } from '@mcpward/gate/internal';
import { startGuard, type ResultOptions } from '@mcpward/guard';
import { messageOf, type Rule } from '@mcpward/model';
import { protectFiles } from '../files/protect';
import { admitLocked } from '../guard/admit';
import { findServer, type Found, type ServerFlags } from '../guard/find-server';
import type { GuardFlags } from '../guard/guard-words';
import { createJudge } from '../guard/judge';
import { openOperator } from '../guard/operator';
import { Pins } from '../guard/pins';
import type { Project } from '../project';
import { loadRules } from '../rules/load-rules';
import type { Server } from '../servers/server';
import { tell, write } from '../terminal/output';

export interface GuardCommandOptions extends ServerFlags, GuardFlags {
  printConfig?: boolean;
}

/** Stands in for one server on stdin and stdout, until either side ends. Gives the exit code. */
export async function guardCommand(options: GuardCommandOptions): Promise<number> {
  const found = await findServer(options);
  if (options.printConfig) return printConfig(found, options);
  const { project, server } = found;
  if (project.cwd !== process.cwd()) {
    // The paths of a portable entry start from the project's folder, wherever the client is open.
    process.chdir(project.cwd);
    await protectFiles('guard', options, []);
  }

  // Without a sound pin, the server is not even started.
  const pins = await Pins.open(found);
  const { pinned } = pins.for();
  const rules = await gatingRules(project, server);
  const operator = openOperator(server.name, project.secrets, options);
  try {
    const admitted = await admitLocked(project, server, { ...options, pinned, operator });
    if (!admitted) return 1;
    const { launch, code } = admitted;
    const guard = await startGuard({
      target: launch.target,
      pinned: pinned.contract,
      judge: createJudge({ launch, code, rules, pins, operator }),
      pinStamp: pins.stamp,
      results: resultOptions(project, server),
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

async function printConfig(found: Found, flags: GuardFlags): Promise<number> {
  const { project, server } = found;
  const { clientEntry } = await import('../guard/client-entry');
  const entry = await clientEntry(project, server, flags);
  await write(process.stdout, `${JSON.stringify(entry, null, 2)}\n`);
  try {
    (await Pins.open(found)).for();
  } catch (error) {
    tell(`The guard will not start yet. ${messageOf(error)} Run \`mcpward baseline\` first.`);
  }
  return 0;
}

/** A standing warning, such as for a floating version, is for `diff` to show and not for each start of a client. */
async function gatingRules(project: Project, server: Server): Promise<Rule[]> {
  const settings = settingsOf(project.config, server.name);
  return (await loadRules(project, [server])).filter(
    (rule) => !identityPlugin.rules.includes(rule) || levelOf(rule.id, settings) === 'error',
  );
}

function resultOptions({ config, secrets }: Project, { name, settings }: Server): ResultOptions {
  const policy = settingsOf(config, name);
  return {
    orders: settings.results,
    mask: secrets.maskCredentials,
    scan: (text) =>
      scanText(text, { role: 'result' }).flatMap((finding) => {
        const level = levelOf(finding.id, policy) ?? finding.severity;
        return level === 'off'
          ? []
          : { ...finding, severity: level === 'error' ? level : 'warning' };
      }),
  };
}
