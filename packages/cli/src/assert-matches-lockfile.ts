import { AssertionError } from 'node:assert';
import { fileURLToPath } from 'node:url';
import { maskVolatile } from '@mcpward/canonicalize/internal';
import { captureContract, type Target } from '@mcpward/client-probe';
import { decide, overlay, serverDependency, settingsOf } from '@mcpward/gate/internal';
import type { Policy } from '@mcpward/gate';
import { readLockfileIfPresent, toPin, writePins } from '@mcpward/lockfile/internal';
import { McpwardError, suggest, type Connection } from '@mcpward/model';
import { formatConsole } from '@mcpward/reporters';
import { driftSettings } from './config/types';
import { evidenceOf, withSettings } from './gate';
import { loadProject, serverNamed } from './project';
import { buildReport } from './report/build-report';
import { loadRules } from './rules/load-rules';
import { learnAllSecrets } from './servers/roster';

export interface MatchOptions {
  /** The server's name in the lockfile. Needed only if it holds several. */
  server?: string;
  /** The config whose policy applies. Default: `mcpward.yaml` in the working directory, if there is one. */
  config?: string;
  /** Pins the server as it is now, instead of comparing. */
  update?: boolean;
}

const howToPin = 'with `mcpward baseline`, or with the option `update: true`';

/** Rejects with the readable diff if a server differs from its pin in any way. Works in any test runner. */
export async function assertMatchesLockfile(
  target: Target | Connection,
  lockfile: string | URL,
  options: MatchOptions = {},
): Promise<void> {
  const project = await loadProject({
    config: options.config,
    lockfile: lockfile instanceof URL ? fileURLToPath(lockfile) : lockfile,
  });
  const lock = await readLockfileIfPresent(project.lockPath);
  const names = [...(lock?.servers.keys() ?? [])];
  const server = serverNamed(
    project,
    options.server ?? (names.length === 1 ? names[0] : undefined) ?? 'default',
  );
  const pinned = lock?.servers.get(server.name);
  if (!pinned && !options.update) {
    // A test runner shows only the message, so the remedy is part of it.
    const problem = lock
      ? `has no server "${server.name}". ${suggest(server.name, names)}`
      : `does not exist. Write it ${howToPin}.`;
    throw new McpwardError(`${project.lockPath} ${problem}`);
  }

  const { client } = server.settings;
  // An old pin was made by a client that declared no extension.
  const isPlain = !options.update && pinned?.unrecorded?.includes('extensionListing');
  const capabilities = { ...(isPlain && { extensions: {} }), ...client?.capabilities };
  const listed = await captureContract(target, { client: { ...client, capabilities } });
  // The revision is settled by the transport, which a test need not share with the server's users.
  const contract = {
    ...listed,
    protocolVersion: pinned?.contract.protocolVersion ?? listed.protocolVersion,
  };
  // Which package or endpoint answers is for `mcpward diff` to check: here it is the caller's own code.
  const live = {
    contract: maskVolatile(contract, server.settings.volatile),
    identity: pinned?.identity,
  };
  if (!pinned || options.update) {
    const pin = toPin(
      { snapshot: live, refinedShapes: [] },
      pinned,
      driftSettings(server.settings),
    );
    await writePins(project.lockPath, lock, new Map([[server.name, pin]]));
    return;
  }
  const dependency = serverDependency(server.name, { pinned, live, facts: { contract } });
  const evidence = await evidenceOf(project, [withSettings(project, server, dependency)], {
    rules: await loadRules(project, [server]),
  });
  const verdict = decide(evidence, { policy: asSnapshot(project.config, server.name) });
  if (verdict.passed) return;

  await learnAllSecrets(project);
  const report = await buildReport(project, verdict, {
    command: 'diff',
    checked: [{ server, contract }],
    nextSteps: [`If you mean these changes, pin them ${howToPin}.`],
  });
  throw new AssertionError({
    message: `The server does not match its lockfile.\n\n${formatConsole(report)}`,
  });
}

/** Every change fails, as in a snapshot test. Only `rules` and `ignore`, which name what they excuse, still apply. */
function asSnapshot(policy: Policy, name: string): Policy {
  const { uses, ...settings } = settingsOf(policy, name);
  const strict = overlay(settings, { checks: { drift: { fail_on: 'low' } } });
  return { ignore: policy.ignore, servers: { [name]: strict } };
}
