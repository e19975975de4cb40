import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { McpwardError } from '@mcpward/model';
import which from 'which';
import { programName } from '../command';
import type { Environment } from '../environment';
import type { Confine } from '../reference';
import { runTool } from '../run-tool';
import { mountsFor } from './mounts';

const isolation = '--unshare-all --die-with-parent --new-session --cap-drop ALL'.split(' ');
const fresh = '--proc /proc --dev /dev --setenv TMPDIR /tmp'.split(' ');

interface SandboxRequest {
  /** The project. It can be read, and not written. */
  root: string;
  /** The server's environment, in which its command is looked up. */
  env: Environment;
  signal?: AbortSignal;
}

/**
 * Gives what confines a command with bubblewrap: no network, an empty home folder, and nothing to
 * write to that lasts. It rejects where that cannot be done.
 */
export async function openSandbox({
  root: project,
  env,
  signal,
}: SandboxRequest): Promise<Confine> {
  // Not by the server's own PATH, which could lead to a stand-in.
  const bwrap = process.platform === 'linux' && (await which('bwrap', { nothrow: true }));
  if (!bwrap) {
    throw new McpwardError(
      'The sandbox needs bubblewrap, which was not found. Nothing was started.',
      {
        remedy: 'Install the package `bubblewrap`. It runs only on Linux.',
      },
    );
  }
  const homes = [homedir(), env.HOME ?? '/']
    .flatMap((home) => (existsSync(home) ? [resolve(home), realpathSync(home)] : []))
    .filter((home, index, all) => home !== '/' && all.indexOf(home) === index);
  const find = (command: string, cwd: string): string | null =>
    which.sync(command.includes('/') ? resolve(cwd, command) : command, {
      path: env.PATH,
      nothrow: true,
    });

  const confine: Confine = ({ command, args = [], cwd = project }, { read, write }) => {
    if (/^(docker|podman|nerdctl)$/.test(programName(command))) {
      throw new McpwardError('A container cannot be started from the sandbox.', {
        remedy: 'Leave the sandbox off for this server, and give its command `--network none`.',
      });
    }
    const program = find(command, cwd);
    if (!program) {
      throw new McpwardError(`The command ${command} was not found.`, {
        remedy: 'Install it, or give its path.',
      });
    }
    // Scripts find Node by the PATH.
    const programs = [program, find('node', cwd) ?? program];
    const view = { homes, programs, read: [project, ...read], write };
    const mounts = mountsFor({ command, args, cwd }, view);
    return {
      command: bwrap,
      args: [...isolation, ...mounts, ...fresh, '--chdir', cwd, '--', program, ...args],
      cwd,
    };
  };

  const trial = await confine({ command: '/bin/sh', args: ['-c', ':'] }, { read: [], write: [] });
  const failure = {
    message: 'bubblewrap cannot make a sandbox here. Nothing was started.',
    remedy: 'It needs user namespaces, which a container or an AppArmor policy may forbid.',
  };
  await runTool(trial, { env: {}, signal, failure });
  return confine;
}
