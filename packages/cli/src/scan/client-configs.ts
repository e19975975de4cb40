import { McpwardError } from '@mcpward/model';
import { describeLaunch, type ConfigFile } from '@mcpward/clients/internal';
import { couldNotCheck, inputRule } from '@mcpward/gate/internal';
import { createFinding } from '@mcpward/model/internal';
import type { Project } from '../project';
import { importServers } from '../servers/imports';
import { createServer } from '../servers/server';
import { visitServers, type VisitOptions } from '../servers/visit';
import { problem, type Source } from './source';

export interface LaunchOptions extends VisitOptions {
  /** Shows what a client config would start, and says whether to start it. */
  mayLaunch: (commands: readonly string[]) => Promise<boolean>;
}

/** A client config names commands to run, so nothing in it is started unasked. */
export async function launchClientConfigs(
  project: Project,
  files: readonly ConfigFile[],
  { mayBeNone, ...options }: LaunchOptions & { mayBeNone: boolean },
): Promise<Source[]> {
  const { entries, problems } = await importServers(files, { root: project.cwd, env: project.env });
  const servers = entries
    .filter(({ name }) => project.isSelected(name))
    .map((entry) => createServer(entry, project));
  const unusable = problems.map((finding) => problem(project, finding));
  if (servers.length === 0) {
    if (mayBeNone) return unusable;
    const none = new McpwardError('These client configs have no server that can be started.');
    return [...unusable, problem(project, couldNotCheck(inputRule, '', none))];
  }
  const mayLaunch = await options.mayLaunch(servers.map(describeLaunch));
  const declined = {
    message: 'Not started, so not scanned.',
    remedy: 'If you trust its command, add --launch.',
  };
  // The time that a person took to answer is not the servers'.
  const visits = await visitServers({ ...project, startedAt: performance.now() }, servers, {
    ...options,
    launch: true,
    refuse: ({ name }) => (mayLaunch ? [] : [createFinding('error', inputRule, name, declined)]),
  });
  return [...unusable, ...visits];
}
