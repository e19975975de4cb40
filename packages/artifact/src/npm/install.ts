import { cpSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { McpwardError } from '@mcpward/model';
import type { Install } from '../cache/store';
import { kindOf } from '../command';
import { holds } from '../real-path';
import type { Confine } from '../reference';
import type { Installed } from '../tree/graph';
import { runNpm, type NpmClient } from './client';
import { writeProject, type Resolved } from './plan';

/** Puts the planned archives in place. No script runs. */
export async function extract(
  folder: string,
  plan: readonly Resolved[],
  { npm, name }: { npm: NpmClient; name: string },
): Promise<void> {
  const failure = {
    message: `npm could not install ${name}.`,
    remedy:
      "Nothing was started. Check npm's settings. If it says EINTEGRITY, the registry serves other bytes than were pinned.",
  };
  writeProject(folder, plan);
  const flags = ['--ignore-scripts', '--prefer-offline'];
  const { stderr } = await runNpm(npm, ['ci', ...flags], { folder, failure });
  // npm passes over such an entry with a warning, and would leave a package that nobody published.
  const faults = stderr
    .split('\n')
    .filter((line) => /TAR_(?!ENTRY_INFO)|TAR_.*absolute/.test(line));
  const missing = plan.find(({ at, only }) => !only && !kindOf(join(folder, 'node_modules', at)));
  if (faults.length > 0 || missing) {
    throw new McpwardError(
      missing
        ? `npm did not install ${missing.name}, which ${name} needs.`
        : `An archive in the tree of ${name} is damaged, or has a path that leaves its folder.`,
      {
        evidence: faults.slice(0, 5).join('\n') || undefined,
        remedy: 'Nothing was started. Keep to an earlier release, and tell its publisher.',
      },
    );
  }
  // The plan names no bins, so npm is to link them from the packages themselves.
  for (const lock of ['package-lock.json', 'node_modules/.package-lock.json']) {
    rmSync(join(folder, lock), { force: true });
  }
  await runNpm(npm, ['rebuild', '--ignore-scripts', '--bin-links'], { folder, failure });
}

/** Runs the install scripts in a copy, so that the bytes that were read stay as they are. */
export async function build(
  folder: string,
  { from, scripted }: { from: Install; scripted: readonly Installed[] },
  { npm, name, confine }: { npm: NpmClient; name: string; confine?: Confine },
): Promise<void> {
  cpSync(from.folder, folder, { recursive: true, verbatimSymlinks: true });
  const failure = {
    message: `An install script in the tree of ${name} failed.`,
    remedy: confine
      ? 'In the sandbox it has no network. Add npm_config_ignore_scripts: "true" to `env` to start without it.'
      : 'The server was not started. The script may need a compiler or the network.',
  };
  const rebuild = (packages: readonly Installed[]): Promise<unknown> => {
    const paths = packages.map((each) => `./${relative(from.folder, each.folder)}`);
    return runNpm(npm, ['rebuild', '--', ...paths], { folder, failure, confine });
  };
  // As in any install, an optional package may fail to build.
  for (const optional of scripted.filter(({ isOptional }) => isOptional)) {
    await rebuild([optional]).catch(() => npm.signal?.throwIfAborted());
  }
  const needed = scripted.filter(({ isOptional }) => !isOptional);
  if (needed.length > 0) await rebuild(needed);

  const trap = confine && trapIn(folder, folder);
  if (trap) {
    throw new McpwardError(
      `An install script in the tree of ${name} left ${relative(folder, trap)}, which is no file of its own.`,
      { remedy: 'The server was not started. Keep to an earlier release, and tell its publisher.' },
    );
  }
}

/** A pipe, or a link to the outside. mcpward is not confined, and would wait on one or follow the other. */
function trapIn(folder: string, top: string): string | undefined {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const isOwn = entry.isSymbolicLink()
      ? holds(top, resolve(folder, readlinkSync(path))) && holds(top, path)
      : entry.isFile();
    const trap = entry.isDirectory() ? trapIn(path, top) : !isOwn && path;
    if (trap) return trap;
  }
  return undefined;
}
