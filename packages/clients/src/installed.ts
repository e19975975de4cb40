import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readDocument } from '@mcpward/files';
import { asObject, McpwardError } from '@mcpward/model';
import { findInstalledConfigs, findPluginConfigs } from './find';
import type { ConfigFile } from './import-servers';
import { geminiFolder, pathsOf, type Machine } from './machine';

/** Each list of servers that this user's clients would load when opened in `cwd`, given Claude Code's plugins. */
export async function installedFiles(
  machine: Machine & { cwd: string },
  claudePlugins: ReadonlyMap<string, string>,
): Promise<ConfigFile[]> {
  const files: ConfigFile[] = await findInstalledConfigs(machine);
  for (const [id, folder] of claudePlugins) {
    for (const { file } of await findPluginConfigs(folder, 'Claude Code'))
      files.push({ file, plugin: id });
  }
  for (const installed of pathsOf(['~/extensions/*'], {
    ...machine,
    home: geminiFolder(machine),
  })) {
    for (const { file } of await findPluginConfigs(await sourceOf(installed), 'Gemini CLI')) {
      const name = await memberAt(file, 'name');
      files.push({ file, plugin: typeof name === 'string' ? name : basename(dirname(file)) });
    }
  }
  return files;
}

/** The other folders for which Claude Code has servers of their own. */
export async function otherProjects({
  env,
  home,
  cwd,
}: Machine & { cwd: string }): Promise<string[]> {
  const projects = await memberAt(join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'), 'projects');
  return Object.entries(asObject(projects))
    .filter(([, project]) => Object.keys(asObject(asObject(project).mcpServers)).length > 0)
    .map(([folder]) => folder)
    .filter((folder) => resolve(folder) !== cwd && existsSync(folder));
}

/** A linked extension is loaded from where it is being written. */
async function sourceOf(extension: string): Promise<string> {
  const record = join(extension, '.gemini-extension-install.json');
  const source = (await memberAt(record, 'type')) === 'link' && (await memberAt(record, 'source'));
  return typeof source === 'string' ? source : extension;
}

/** A file that is broken is reported where it is read for its servers, or as an extension. */
async function memberAt(file: string, key: string): Promise<unknown> {
  try {
    return existsSync(file) ? (await readDocument(file)).at([key]) : undefined;
  } catch (error) {
    if (!(error instanceof McpwardError)) throw error;
    return undefined;
  }
}
