import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { McpwardError } from '@mcpward/model';
import { cacheFolder, keyOf } from '../cache/folder';
import type { Environment } from '../environment';
import { runNpm } from './client';

export interface Tool {
  version: string;
  /** The package's own folder. */
  folder: string;
}

const exactVersion = /^\d+\.\d+\.\d+(?:-[\w.]+)?$/;

/** Installs a program that mcpward itself runs into the cache, once, and runs no install script. */
export async function installTool(
  name: string,
  wanted: string,
  { root, env }: { root: string; env: Environment },
): Promise<Tool> {
  const tools = join(cacheFolder(env), 'tools');
  mkdirSync(tools, { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(join(tools, 'draft-'));
  const failure = {
    message: `npm could not fetch ${name}@${wanted}.`,
    remedy: 'Check the version, and that the registry can be reached.',
  };
  const npm = async (...args: string[]): Promise<string> => {
    const client = { program: 'npm', flags: [], project: root, env };
    return (await runNpm(client, args, { folder: draft, failure })).stdout.trim();
  };
  try {
    writeFileSync(join(draft, 'package.json'), '{}');
    const version = exactVersion.test(wanted)
      ? wanted
      : await npm('view', `${name}@${wanted}`, 'version', '--json=false');
    if (!exactVersion.test(version)) throw new McpwardError(failure.message, failure);
    const home = join(tools, keyOf([name, version]));
    if (!existsSync(home)) {
      await npm('install', `${name}@${version}`, '--ignore-scripts', '--include=optional');
      // Another run may have finished first.
      if (!existsSync(home)) renameSync(draft, home);
    }
    return { version, folder: join(home, 'node_modules', name) };
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
