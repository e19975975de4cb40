import { join, relative, resolve, sep } from 'node:path';
import { flagWords, launchers, portablePath, type GuardWords } from '@mcpward/clients/wrap';
import { isFile, readDocument } from '@mcpward/files';
import { configFileOf } from '../config/find-config';
import type { Project } from '../project';
import type { OperatorFlags } from './operator';

export interface GuardFlags extends OperatorFlags {
  strict?: boolean;
  /** Seconds between checks. */
  interval?: number;
  /** Writes this machine's paths, for a client that opens no project. */
  absolute?: boolean;
}

type Flags = Record<string, string | number | boolean | undefined>;

/** The words that start mcpward: the project's own copy, if it has one. */
export async function launcherOf({ root }: Project, { absolute }: GuardFlags): Promise<GuardWords> {
  if (absolute) return [process.execPath, resolve(process.argv[1] ?? '')];
  const file = join(root, 'package.json');
  const manifest = isFile(file) ? await readDocument(file) : undefined;
  const isLocal = ['dependencies', 'devDependencies'].some((key) =>
    manifest?.at([key, '@mcpward/cli']),
  );
  return isLocal ? launchers.inProject : launchers.onPath;
}

/** The flags that an entry repeats. A path that is not absolute starts from the project's folder. */
export function flagsToRepeat(
  { root, cwd, source, lockPath, options }: Project,
  flags: GuardFlags,
): Flags {
  const { strict, observe, interval, absolute } = flags;
  const pathOf = (file: string | undefined): string | undefined =>
    file && (absolute ? resolve(cwd, file) : portableFrom(root, resolve(cwd, file)));
  const isFound = !absolute && source?.file === configFileOf(root);
  const isUsualLock = options.lockfile === undefined && (source !== undefined || !absolute);
  return {
    config: isFound ? undefined : pathOf(source?.file),
    lockfile: isUsualLock ? undefined : pathOf(lockPath),
    log: pathOf(flags.log),
    record: pathOf(flags.record),
    strict,
    observe,
    interval,
  };
}

/** How an entry of this client config calls the guard. A file outside the project is this machine's alone. */
export async function wrapperFor(
  file: string,
  project: Project,
  given: GuardFlags,
): Promise<(server: string) => GuardWords> {
  const from = given.absolute ? undefined : portablePath(file, project.root);
  const flags = { ...given, absolute: from === undefined };
  const launcher = await launcherOf(project, flags);
  const words = flagWords({ from: from ?? file, ...flagsToRepeat(project, flags) });
  return (server) => [...launcher, 'guard', server, ...words];
}

export function portableFrom(root: string, path: string): string {
  const steps = relative(root, path).split(sep);
  return steps[0] === '..' ? path : steps.join('/') || '.';
}
