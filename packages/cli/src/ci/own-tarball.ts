import { exec } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { McpwardError, messageOf } from '@mcpward/model';
import { bin, engines, license, name, type, version } from '../../package.json';

/** The folder of the installed CLI. The bundle's chunks are one level below it. */
export const ownFolder = fileURLToPath(new URL('..', import.meta.url));

export const tarballName = `mcpward-cli-${version}.tgz`;

/** Packs the running CLI. An install from git has no manifest beside it, so a fresh one is written. */
export async function packSelf(destination: string): Promise<void> {
  const stage = await mkdtemp(join(tmpdir(), 'mcpward-pack-'));
  try {
    for (const part of ['bin', 'dist', 'schemas', 'LICENSE']) {
      const from = join(ownFolder, part);
      if (existsSync(from)) await cp(from, join(stage, part), { recursive: true });
    }
    const manifest = { name, version, license, type, engines, bin };
    await writeFile(join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
    await promisify(exec)('npm pack --silent --no-update-notifier', { cwd: stage });
    await cp(join(stage, tarballName), destination);
  } catch (cause) {
    throw new McpwardError(`Could not write ${destination}: ${messageOf(cause).trim()}`, {
      remedy: 'Check that `npm` is on the path, and that the folder is writable.',
      cause,
    });
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}
