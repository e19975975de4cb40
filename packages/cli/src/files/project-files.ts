import { dirname, resolve } from 'node:path';
import type { FileUse } from '@mcpward/files';
import { configFileOf, configNames, lockName } from '../config/find-config';
import type { ProjectOptions } from '../project';
import { commandLineSettings } from '../servers/command-line';
import { NamedFiles } from './named-files';
import { roles } from './roles';

/**
 * Every file that a command line or its config names, whether or not this command reads it. Those in
 * `writtenRole` are its outputs.
 */
export async function projectFiles(
  command: string,
  flags: ProjectOptions & { installed?: boolean },
  operands: readonly string[],
  writtenRole?: string,
): Promise<FileUse[]> {
  const cwd = process.cwd();
  const config = configFileOf(cwd, flags.config) ?? resolve(configNames[0]);
  const root = dirname(config);
  const files = new NamedFiles(root);
  files.add(config, roles.config);
  await files.readConfig(config);

  if (flags.lockfile !== undefined) files.add(resolve(flags.lockfile), roles.lock);
  const namedLocks = files.uses.filter(({ role }) => role === roles.lock).map(({ file }) => file);
  for (const folder of [cwd, root]) files.add(resolve(folder, lockName), roles.lock);
  for (const name of configNames) files.add(resolve(name), roles.config);

  if (flags.command?.length)
    await files.read(commandLineSettings({ command: flags.command, env: flags.env }), cwd);
  if (['diff', 'changelog', 'scan', 'calls'].includes(command)) {
    for (const file of operands) files.add(resolve(file), `an input of \`${command}\``);
  }
  if (command === 'scan') {
    const here = { cwd, env: process.env };
    const installed = flags.installed
      ? await (await import('../scan/installed')).installedConfigs(here)
      : [];
    for (const file of [...installed.map((config) => config.file), ...operands])
      await files.readClientConfig(resolve(file));
  }

  const locks = flags.lockfile === undefined ? namedLocks : [resolve(flags.lockfile)];
  const written = {
    [roles.config]: [config],
    [roles.lock]: locks.length > 0 ? locks : [resolve(root, lockName)],
  }[writtenRole ?? ''];
  return files.uses.map(({ file, role }) => ({
    file,
    role,
    isWritten: role === writtenRole && (written?.includes(file) ?? true),
  }));
}
