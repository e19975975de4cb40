import { dirname, resolve } from 'node:path';
import { Secrets } from '@mcpward/secrets';
import { configFileOf, lockName } from './config/find-config';
import { readConfig, type ConfigFile } from './config/read-config';
import { driftSettings, type Config } from './config/types';
import type { CommandLineServer } from './servers/command-line';
import { writtenEntries } from './servers/entries';
import { selector, type Selection } from './servers/selection';
import { createServer, type Server, type Surroundings } from './servers/server';

export interface ProjectOptions extends Selection, CommandLineServer {
  cwd?: string;
  config?: string;
  lockfile?: string;
  /** Judges by the defaults, so that no setting of the config leaves a change out. */
  everyChange?: boolean;
  launch?: boolean;
  sandbox?: boolean;
  /** Told of long work that leaves no turn for a spinner. */
  announce?: (line: string) => void;
}

/** Where a command runs: its flags, its config and its lockfile. The servers to start are a `Roster`. */
export interface Project extends Surroundings {
  options: ProjectOptions;
  cwd: string;
  /** On the clock of `performance.now()`. */
  startedAt: number;
  config: Config;
  lockPath: string;
  isSelected: (name: string) => boolean;
}

/** Reads the config, if there is one. */
export async function loadProject(options: ProjectOptions): Promise<Project> {
  const startedAt = performance.now();
  const cwd = resolve(options.cwd ?? '.');
  const { config = {}, source }: Partial<ConfigFile> = await findConfig(cwd, options.config);
  const root = source ? dirname(source.file) : cwd;
  const surroundings = { root, env: process.env, secrets: new Secrets(), shared: config, source };
  const { settings, expand } = createServer(
    { name: '', settings: config.server ?? {} },
    surroundings,
  );
  const { baseline = lockName } = driftSettings(settings);
  const lockPath =
    options.lockfile === undefined
      ? resolve(root, expand(baseline, new Secrets()))
      : resolve(cwd, options.lockfile);
  return {
    ...surroundings,
    options,
    cwd,
    startedAt,
    config,
    lockPath,
    isSelected: selector(options),
  };
}

/** The settings that apply to a server of this name, whether or not the config defines it. */
export function serverNamed(project: Project, name: string): Server {
  const entry = writtenEntries(project.config).find((candidate) => candidate.name === name);
  return createServer(entry ?? { name, settings: {} }, project);
}

async function findConfig(cwd: string, given?: string): Promise<Partial<ConfigFile>> {
  const file = configFileOf(cwd, given);
  return file === undefined ? {} : readConfig(file);
}
