import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { asObject, compareText, McpwardError, type JsonObject } from '@mcpward/model';
import { idOfPackage, type PinnedPackage } from '@mcpward/model/internal';
import { inScratch } from '../cache/store';
import { isPackageName } from '../tree/graph';
import { runNpm, type NpmClient } from './client';
import { platformFields, platformsOf, textOf } from './manifest';
import type { Spec } from './spec';

/** One folder of an install. A list of them decides every byte of it. */
interface Placement extends Pick<PinnedPackage, 'name' | 'version' | 'only' | 'archive'> {
  /** Under `node_modules`, such as `express/node_modules/debug`. */
  at: string;
  integrity: string;
}

/** What the registry says of a placement besides. */
export interface Resolved extends Placement {
  /** For an archive, where to get it. */
  source?: string;
  /** It is one of the packages that the command names. */
  isNamed?: boolean;
  bin?: unknown;
  hasInstallScript?: boolean;
}

const nested = '/node_modules/';

/** Asks npm which tree it would install today. No package's code runs. */
export function resolvePlan(
  specs: readonly Spec[],
  npm: NpmClient,
  cache: string,
): Promise<Resolved[]> {
  return inScratch(cache, async (folder) => {
    writeFileSync(join(folder, 'package.json'), '{}');
    const flags = ['--package-lock-only', '--ignore-scripts', '--save', '--prefer-online'];
    // To read a repository, npm may run its `prepare` script. Older npm lacks the first of these.
    const withoutGit = ['--allow-git=none', '--git=git-dependencies-are-refused'];
    const wanted = specs.map((spec) => ('path' in spec ? `file:${spec.path}` : spec.written));
    await runNpm(npm, ['install', ...flags, ...withoutGit, '--', ...wanted], {
      folder,
      failure: {
        message: `npm could not resolve ${specs.map(({ name }) => name).join(' and ')}.`,
        remedy:
          "Check the name and version, and npm's settings. If a dependency comes from git, install the server in the project.",
      },
    });
    const lock: unknown = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
    return placementsIn(asObject(asObject(lock).packages), folder);
  });
}

function placementsIn({ '': root, ...entries }: JsonObject, folder: string): Resolved[] {
  const named = asObject(asObject(root).dependencies);
  const plan: Resolved[] = [];
  for (const path of Object.keys(entries).sort(compareText)) {
    const entry = asObject(entries[path]);
    // It arrives in the archive of another.
    if (entry.inBundle) continue;
    const at = path.replace(/^node_modules\//, '');
    const name = textOf(entry.name) ?? at.split(nested).at(-1) ?? at;
    const [integrity, source] = [textOf(entry.integrity), textOf(entry.resolved)];
    if (at === path || !integrity || source?.startsWith('git')) {
      throw new McpwardError(
        `The dependency ${name} has no archive with a hash, to be pinned by.`,
        {
          remedy: 'Install the server in the project, and run it from there.',
        },
      );
    }
    const only =
      plan.find((each) => each.only && at.startsWith(each.at + nested))?.only ??
      (entry.optional ? platformsOf(entry) : undefined);
    plan.push({
      at,
      name,
      version: textOf(entry.version) ?? '',
      integrity,
      ...(only && { only }),
      ...(source && { archive: true }),
      source: source?.replace(/^file:(.*)/s, (_, file: string) => `file:${resolve(folder, file)}`),
      isNamed: Object.hasOwn(named, at),
      bin: entry.bin,
      hasInstallScript: entry.hasInstallScript === true,
    });
  }
  return checked(plan);
}

/** The plan that a pin was made from. A pin of what a project installed has none. */
export function planOf(packages: readonly PinnedPackage[]): Resolved[] {
  const plan = packages.flatMap(
    ({ name, version, integrity, only, archive, reach, at = [name] }) => {
      if (integrity === undefined) return [];
      const hasInstallScript = reach?.some((line) => line.startsWith('install '));
      return at.map((each) => ({
        at: each,
        name,
        version,
        integrity,
        only,
        archive,
        hasInstallScript,
      }));
    },
  );
  return checked(plan.sort((a, b) => compareText(a.at, b.at)));
}

/** A registry or a pull request may have written these words, and npm would take a URL or a path for a version. */
function checked<Each extends Placement>(plan: Each[]): Each[] {
  const unfit = plan.find(
    ({ at, name, version, archive }) =>
      ![name, ...at.split(nested)].every(isPackageName) ||
      !(archive ?? /^\d[\w.+-]*$/.test(version)),
  );
  if (!unfit) return plan;
  throw new McpwardError(`${idOfPackage(unfit)} cannot be installed as ${unfit.at}.`, {
    remedy: 'That is no name and version of a package. Find out who wrote it.',
  });
}

/** What tells one install from another. */
export function recipeOf(plan: readonly Placement[]): unknown {
  return plan.map(({ at, name, version, integrity, only }) => [at, name, version, integrity, only]);
}

/**
 * Writes a project for `npm ci`. Each package is made a dependency of the folder that holds it, so
 * that npm neither adds, moves nor prunes one.
 */
export function writeProject(folder: string, plan: readonly Resolved[]): void {
  const packages = new Map<string, JsonObject>([['', {}]]);
  for (const { at, name, version, integrity, only, source } of plan) {
    const entry = { name, version, integrity, resolved: source, ...platformFields(only) };
    packages.set(`node_modules/${at}`, { ...entry, optional: only !== undefined });
    const steps = at.split(nested);
    const alias = steps.pop() ?? at;
    const holder = packages.get(steps.length > 0 ? `node_modules/${steps.join(nested)}` : '') ?? {};
    const field = only === undefined ? 'dependencies' : 'optionalDependencies';
    const spec = source ?? (alias === name ? version : `npm:${name}@${version}`);
    holder[field] = { ...asObject(holder[field]), [alias]: spec };
  }
  const lock = { lockfileVersion: 3, packages: Object.fromEntries(packages) };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(packages.get('')));
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock));
}
