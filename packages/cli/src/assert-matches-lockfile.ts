import { AssertionError } from 'node:assert';
import { fileURLToPath } from 'node:url';
import { maskVolatile } from '@mcpward/canonicalize/internal';
import { captureContract, type Target } from '@mcpward/client-probe';
import { readLockfileIfPresent } from '@mcpward/lockfile/internal';
import { McpwardError, suggest, type Connection } from '@mcpward/model';
import { exitCodeOf } from '@mcpward/model/internal';
import { formatConsole } from '@mcpward/reporters';
import { compare } from './drift/compare';
import { toPin, writePins } from './drift/write-pins';
import { loadSettings, serverNamed } from './project';
import { buildReport } from './report/build-report';

export interface MatchOptions {
  /** The server's name in the lockfile. Needed only if it holds several. */
  server?: string;
  /** The config whose policy applies. Default: `mcpward.yaml` in the working directory, if there is one. */
  config?: string;
  /** Pins the server as it is now, instead of comparing. */
  update?: boolean;
}

const howToPin = 'with `mcpward baseline`, or with the option `update: true`';

/** Rejects with the readable diff if a server has a failing change since it was pinned. Works in any test runner. */
export async function assertMatchesLockfile(
  target: Target | Connection,
  lockfile: string | URL,
  options: MatchOptions = {},
): Promise<void> {
  const project = await loadSettings({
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

  const contract = await captureContract(target, { client: server.settings.client });
  // Which package or endpoint answers is for `mcpward diff` to check: here it is the caller's own code.
  const live = {
    contract: maskVolatile(contract, server.settings.volatile),
    identity: pinned?.identity,
  };
  if (!pinned || options.update) {
    await writePins(
      project,
      lock,
      new Map([[server.name, toPin(server, { ...live, refinedShapes: [] }, pinned)]]),
    );
    return;
  }
  const observed = await compare(project, server, {
    before: pinned,
    after: live,
    unmasked: contract,
  });
  const report = await buildReport(
    project,
    { command: 'diff', observed, servers: [{ name: server.name, contract }] },
    { nextSteps: [`If you mean these changes, pin them ${howToPin}.`] },
  );
  if (exitCodeOf(report.summary) !== 0) {
    throw new AssertionError({
      message: `The server does not match its lockfile.\n\n${formatConsole(report)}`,
    });
  }
}
