import { resolve } from 'node:path';
import { isClientConfig } from '@mcpward/clients';
import { extensionDependency } from '@mcpward/gate/extension';
import { couldNotCheck, inputRule, serverDependency } from '@mcpward/gate/internal';
import { McpwardError, type Report } from '@mcpward/model';
import { captureForScan, namesExtension } from '../extensions/scan';
import { validationsOf } from '../extensions/validations';
import { coverageOf, evidenceOf, verdictOf, withSettings } from '../gate';
import { loadProject, type Project, type ProjectOptions } from '../project';
import { buildReport } from '../report/build-report';
import { loadRules } from '../rules/load-rules';
import { launchClientConfigs, type LaunchOptions } from '../scan/client-configs';
import { installedConfigs, leftOutOf } from '../scan/installed';
import { readSources } from '../scan/saved';
import { problem, type Source } from '../scan/source';
import { learnAllSecrets, loadRoster } from '../servers/roster';
import { visitServers } from '../servers/visit';

export interface ScanOptions extends ProjectOptions, LaunchOptions {
  /** Scan the servers and extensions that this user's clients load. */
  installed?: boolean;
}

/** Runs the rules that need only a contract or an extension. Never calls a tool, nor runs an extension's code. */
export async function scan(files: readonly string[], options: ScanOptions): Promise<Report> {
  const usesConfig =
    (files.length === 0 && !options.installed) ||
    options.url !== undefined ||
    Boolean(options.command?.length);
  const project = await loadProject(options);
  const {
    servers = [],
    problems = [],
    extensions = [],
  } = usesConfig ? await loadRoster(project) : {};
  const rules = await loadRules(project, usesConfig ? servers : [{ name: '' }]);
  const sources = await withFiles(
    project,
    [
      ...(await visitServers(project, servers, options)),
      ...(await captureForScan(project, extensions, files, options)),
    ],
    files,
    options,
  );

  // A saved file may hold the secret of a server that is not started.
  if (!usesConfig) await learnAllSecrets(project);

  const dependencies = sources.flatMap(({ server, contract, snapshot, extension }) => {
    if (extension)
      return extensionDependency(server.name, {
        extension,
        validations: validationsOf(project, extension),
      });
    const live = snapshot ?? (contract && { contract });
    return live ? withSettings(project, server, serverDependency(server.name, { live })) : [];
  });
  const found = [...problems, ...sources.flatMap(({ findings }) => findings)];
  const evidence = await evidenceOf(project, dependencies, { rules, found });
  const checked = sources.filter(({ server }) => server.name !== '');
  const verdict = verdictOf(project, evidence, { coverage: coverageOf(project, checked) });
  return buildReport(project, verdict, { command: 'scan', checked });
}

async function withFiles(
  project: Project,
  listed: readonly Source[],
  files: readonly string[],
  options: ScanOptions,
): Promise<Source[]> {
  const sources = [...listed];
  const clientConfigs = options.installed ? await installedConfigs(project) : [];
  for (const [file, operand] of new Map(files.map((path) => [resolve(project.cwd, path), path]))) {
    if (namesExtension(project, operand)) {
      // Settings and manifests can list servers too.
      if (/\.(?:json|toml)$/.test(file) && (await isClientConfig(file)))
        clientConfigs.push({ file });
      continue;
    }
    try {
      sources.push(...(await readSources(project, file, sources)));
    } catch (error) {
      if (!(error instanceof McpwardError)) throw error;
      if (await isClientConfig(file)) clientConfigs.push({ file });
      else sources.push(problem(project, couldNotCheck(inputRule, '', error)));
    }
  }
  if (clientConfigs.length > 0) {
    const mayBeNone = options.installed === true && sources.length > 0;
    sources.push(...(await launchClientConfigs(project, clientConfigs, { ...options, mayBeNone })));
  }
  if (sources.length === 0 && options.shard === undefined) {
    throw options.installed
      ? new McpwardError(
          'No client config with a server, and no extension, was found for this user.',
          { remedy: 'Name the file: `mcpward scan FILE`.' },
        )
      : new McpwardError('There is no server to scan.', {
          remedy: 'Check the files, and any --server.',
        });
  }
  const leftOut = options.installed ? await leftOutOf(project, sources, clientConfigs) : [];
  return [...sources, ...leftOut.map((finding) => problem(project, finding))];
}
