import { dirname, resolve } from 'node:path';
import { choices, McpwardError } from '@mcpward/model';
import { Secrets } from '@mcpward/secrets';
import { configFileOf, lockName } from './config/find-config';
import type { ConfigFile } from './config/read-config';
import { driftSettings, type Config } from './config/types';
import type { Observed } from './policy/observed';
import { commandLineSettings, type CommandLineServer } from './servers/command-line';
import { configuredServers } from './servers/configured';
import { entryOnTheLine, writtenEntries } from './servers/entries';
import { selector, type Selection } from './servers/selection';
import { createServer, type Server, type Surroundings } from './servers/server';

export interface ProjectOptions extends Selection, CommandLineServer {
  cwd?: string;
  config?: string;
  lockfile?: string;
}

/** The config, and the servers that one command was asked to work on. */
export interface Project extends Surroundings {
  options: ProjectOptions;
  cwd: string;
  /** On the clock of `performance.now()`. */
  startedAt: number;
  config: Config;
  lockPath: string;
  /** Those selected, in the config's order. */
  servers: Server[];
  /** The selected entries of client configs that will not be checked, and why. */
  problems: Observed[];
  isSelected: (name: string) => boolean;
  /** Whether a locked server is known to have left the config, and is this command's concern. */
  isGone: (name: string) => boolean;
  /** Whether some configured servers are left out. */
  isPartial: boolean;
}

/** Loads a project that must have servers. */
export async function loadProject(options: ProjectOptions): Promise<Project> {
  const base = await loadSettings(options);
  const onTheLine = commandLineSettings(options);
  if (!onTheLine) return { ...base, ...(await configuredServers(base)) };
  const entry = entryOnTheLine(options.server?.[0] ?? 'default', onTheLine, base);
  return { ...base, servers: [createServer(entry, base)], isPartial: true };
}

/** Loads the config alone, if there is one, for a command that starts none of its servers. */
export async function loadSettings(options: ProjectOptions): Promise<Project> {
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
  return {
    ...surroundings,
    options,
    cwd,
    startedAt,
    config,
    lockPath:
      options.lockfile === undefined
        ? resolve(root, expand(baseline, new Secrets()))
        : resolve(cwd, options.lockfile),
    servers: [],
    problems: [],
    isSelected: selector(options),
    isGone: () => false,
    isPartial: options.server !== undefined || options.shard !== undefined,
  };
}

/** The settings that apply to a server of this name, whether or not the config defines it. */
export function serverNamed(project: Project, name: string): Server {
  const entry = writtenEntries(project.config).find((candidate) => candidate.name === name);
  return createServer(entry ?? { name, settings: {} }, project);
}

/** The one server that a command such as `call` works on. */
export function onlyServer({ servers, problems }: Project): Server {
  const [server, another] = servers;
  if (server && !another) return server;
  const problem = problems[0]?.finding;
  if (!server && problem) throw new McpwardError(problem.message, problem);
  throw new McpwardError('This command works on one server.', {
    remedy: `Choose it with --server. ${choices(servers.map(({ name }) => name))}`,
  });
}

async function findConfig(cwd: string, given?: string): Promise<Partial<ConfigFile>> {
  const file = configFileOf(cwd, given);
  if (file === undefined) return {};
  const { readConfig } = await import('./config/read-config');
  return readConfig(file);
}
