import { resolve } from 'node:path';
import { McpwardError, type Report } from '@mcpward/model';
import { isClientConfig } from '@mcpward/clients';
import { couldNotCheck, type Observed } from '../policy/observed';
import { loadProject, loadSettings, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { loadContractRules } from '../rules/load-rules';
import { inputRule } from '../rules/own-rules';
import { runRules } from '../rules/run-rules';
import { installedConfigs, launchClientConfigs, type LaunchOptions } from '../scan/client-configs';
import { readSources } from '../scan/saved';
import { listLive, problem, type Source } from '../scan/source';
import { withDeadline } from '../servers/visit';

export interface ScanOptions extends ProjectOptions, LaunchOptions {
  /** Scan the servers in this user's client configs. */
  installed?: boolean;
}

/** Runs the rules that need only a contract. Never calls a tool. */
export async function scan(files: readonly string[], options: ScanOptions): Promise<Report> {
  const usesConfig =
    (files.length === 0 && !options.installed) ||
    options.url !== undefined ||
    Boolean(options.command?.length);
  const project = await (usesConfig ? loadProject(options) : loadSettings(options));
  const rules = await loadContractRules(project);
  const sources = await gather(project, files, options);

  const observed: Observed[][] = [];
  for (const { server, contract, isHashed, ...source } of sources) {
    observed.push(source.observed);
    if (!contract) continue;
    const others = sources.flatMap((peer) =>
      peer.contract && peer.server !== server ? [[peer.server.name, peer.contract] as const] : [],
    );
    const applicable = rules.filter(({ id }) => !isHashed || id !== 'schema/tool-description');
    observed.push(
      await withDeadline(project, server, undefined, (signal) =>
        runRules(project, server, applicable, {
          contract,
          peers: Object.fromEntries(others),
          signal,
        }),
      ),
    );
  }
  return buildReport(
    { ...project, servers: sources.map(({ server }) => server) },
    {
      command: 'scan',
      observed: observed.flat(),
      servers: sources
        .filter(({ server }) => server.name !== '')
        .map(({ server, contract }) => ({ name: server.name, contract })),
      files: new Map(sources.flatMap(({ server, saved }) => (saved ? [[server.name, saved]] : []))),
    },
  );
}

async function gather(
  project: Project,
  files: readonly string[],
  options: ScanOptions,
): Promise<Source[]> {
  const sources: Source[] = await listLive(project, project.servers, options);
  const clientConfigs = options.installed ? await installedConfigs(project) : [];
  for (const file of new Set(files.map((path) => resolve(project.cwd, path)))) {
    try {
      sources.push(...(await readSources(project, file, sources)));
    } catch (error) {
      if (!(error instanceof McpwardError)) throw error;
      if (await isClientConfig(file)) clientConfigs.push(file);
      else sources.push(problem(project, couldNotCheck(inputRule, '', error)));
    }
  }
  if (clientConfigs.length > 0)
    sources.push(...(await launchClientConfigs(project, clientConfigs, options)));
  if (sources.length === 0 && options.shard === undefined) {
    throw new McpwardError('There is no server to scan.', {
      remedy: 'Check the files, and any --server.',
    });
  }
  return sources;
}
