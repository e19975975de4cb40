import { copyFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { kindOf, type Command } from '../command';
import type { Confine } from '../reference';
import { runTool, type ToolRun } from '../run-tool';

/** The user's npm, with the settings that a command gives it. */
export interface NpmClient {
  program: string;
  flags: readonly string[];
  /** The project, whose `.npmrc` applies. */
  project: string;
  env: Command['env'];
  signal?: AbortSignal;
}

/** These come last, so that no setting changes where npm installs, or what it writes and says. */
const fixedFlags = `
  --global=false --dry-run=false --package-lock=true --lockfile-version=3 --install-strategy=hoisted
  --omit-lockfile-registry-resolved=true --audit=false --fund=false --update-notifier=false
  --loglevel=warn --color=false`
  .trim()
  .split(/\s+/);

/** Runs npm in a folder of the store as if that were the project. */
export async function runNpm(
  { program, flags, project, env, signal }: NpmClient,
  [subcommand = '', ...args]: readonly string[],
  { folder, failure, confine }: { folder: string; confine?: Confine } & Pick<ToolRun, 'failure'>,
): ReturnType<typeof runTool> {
  // With `--prefix` in place of this, npm would look for its global settings there too.
  const [npmrc, settings] = [join(folder, '.npmrc'), join(project, '.npmrc')];
  // The file may hold a token, which confined code is not to see, nor a killed run to leave behind.
  const share = process.platform === 'win32' ? copyFileSync : symlinkSync;
  if (!confine && kindOf(settings) === 'file') share(settings, npmrc);
  try {
    const line = {
      command: program,
      args: [subcommand, ...flags, ...fixedFlags, ...args],
      cwd: folder,
    };
    const confined = await confine?.(line, { read: [], write: [folder] });
    return await runTool(confined ?? line, { env, signal, failure });
  } finally {
    rmSync(npmrc, { force: true });
  }
}
