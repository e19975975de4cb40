import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { findProjectExtensions } from '@mcpward/extensions';
import { listOf, McpwardError } from '@mcpward/model';
import { howToSet, withoutSecrets } from '@mcpward/secrets';
import { Document, isSeq, visit } from 'yaml';
import { findProjectConfigs } from '@mcpward/clients';
import { writeWorkflow, type ServiceName } from '../ci/write-workflow';
import { configFileOf, configNames } from '../config/find-config';
import type { Config, LaunchSettings } from '../config/types';
import type { ProjectOptions } from '../project';
import { portablePath } from '../report/relative-location';
import { commandLineSettings } from '../servers/command-line';
import { importServers } from '../servers/imports';
import { confirm } from '../terminal/confirm';
import { save, tell } from '../terminal/output';

const header = `# The servers that mcpward pins and checks. Paths are relative to this file.
# Write a secret as "\${NAME}": it is read from the environment, and never printed or stored.

`;

const example: Config = { server: { command: 'node', args: ['server.js'] } };

export interface InitOptions extends ProjectOptions {
  ci?: ServiceName;
}

/** With `ci`, a config that is there already is used as it is. */
export async function init(options: InitOptions): Promise<number> {
  const file = configFileOf(process.cwd(), options.config);
  const isConfigured = file !== undefined && existsSync(file) && !commandLineSettings(options);
  if (!options.ci || !isConfigured) await writeConfig(options);
  if (options.ci) await writeWorkflow(options.ci, options);
  return 0;
}

/** Writes a config for the server on the line, or for the project's client configs and extensions. */
async function writeConfig(options: ProjectOptions): Promise<void> {
  const existing = configFileOf(process.cwd(), options.config);
  if (existing !== undefined && existsSync(existing)) {
    const isAbove = options.config === undefined && dirname(existing) !== process.cwd();
    throw new McpwardError('The config already exists, and was left as it is.', {
      location: { file: existing },
      remedy: isAbove
        ? `It covers this folder too. Edit it, or start another here with \`mcpward init --config ${configNames[0]}\`.`
        : 'Edit it, or remove it first.',
    });
  }
  const file = options.config ?? configNames[0];
  const root = dirname(resolve(file));
  const typed = commandLineSettings(options);
  const { settings, variables = [] } = typed ? withoutSecrets(typed) : {};
  const config = settings ? configFor(settings, options, root) : await offerFindings(root);
  await save(resolve(file), header + toYaml(config ?? example));
  if (variables.length > 0) tell(howToSet(variables));
  tell(
    config
      ? `Wrote ${file}. Next, pin ${config.extensions ? 'all this' : 'the servers'} with \`mcpward baseline\`.`
      : `Wrote ${file} with an example server. Put your own in it, then run \`mcpward baseline\`.`,
  );
}

function configFor(settings: LaunchSettings, options: ProjectOptions, root: string): Config {
  const cwd = settings.command === undefined ? '' : portablePath(root, process.cwd());
  const server = { ...settings, ...(cwd && { cwd }) };
  const [name] = options.server ?? [];
  return name === undefined ? { server } : { servers: { [name]: server } };
}

async function offerFindings(root: string): Promise<Config | undefined> {
  const [imports, extensions] = [await offerImports(root), await offerExtensions(root)];
  if (imports.length + extensions.length === 0) return undefined;
  return {
    ...(imports.length > 0 && { import: imports }),
    ...(extensions.length > 0 && { extensions }),
  };
}

async function offerExtensions(root: string): Promise<string[]> {
  const found = findProjectExtensions(root);
  if (found.length === 0) return [];
  tell(
    found.includes('.')
      ? 'Found a plugin or skill in this folder'
      : `Found extensions: ${listOf(found, 20)}`,
  );
  return (await confirm('Pin the skills, hooks, permissions and instructions there?', true))
    ? found
    : [];
}

async function offerImports(root: string): Promise<string[]> {
  const chosen: string[] = [];
  for (const { file, client } of await findProjectConfigs(root)) {
    const { entries, problems } = await importServers([file], { root, env: process.env });
    const path = portablePath(root, file);
    const names = entries.map(({ name }) => name);
    tell(`Found ${path} (${client}): ${listOf(names, 10) || 'no enabled server'}`);
    for (const { server, message } of problems) tell(`  ${server && `${server}: `}${message}`);
    if (await confirm(`Check the servers of ${path}?`, true)) chosen.push(path);
  }
  return chosen;
}

function toYaml(config: Config): string {
  const document = new Document(config);
  visit(document, (_, node) => {
    if (isSeq(node)) node.flow = true;
  });
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}
