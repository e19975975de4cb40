import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { McpwardError } from '@mcpward/model';
import { idOfPackage } from '@mcpward/model/internal';
import { cacheFolder } from '../cache/folder';
import { carryData, inScratch, stored, type Install } from '../cache/store';
import { kindOf, type Command } from '../command';
import { variableOf } from '../environment';
import type { Obtained, ObtainRequest } from '../reference';
import { describeTree, readTree, type Tree } from '../tree/tree';
import { runNpm, type NpmClient } from './client';
import { build, extract } from './install';
import { binsOf, hasInstallScript } from './manifest';
import type { Npx } from './npx-call';
import { planOf, recipeOf, resolvePlan, type Resolved } from './plan';
import { asPlanned } from './planned';
import { admits, parseSpec, type Spec } from './spec';
import { startBin } from './start';

export interface Fetch {
  npx: Npx;
  specs: readonly Spec[];
  command: Command;
  npm: NpmClient;
}

/** Installs what npx would into the store, with scripts off, and reads it. */
export async function obtainFetched(fetch: Fetch, request: ObtainRequest): Promise<Obtained> {
  const { npx, command } = fetch;
  const npm = { ...fetch.npm, signal: request.signal };
  const cache = cacheFolder(command.env);
  request.showActivity?.('resolving');
  const { plan, server } = await planFor({ ...fetch, npm }, request, cache);
  const name = idOfPackage(server);

  const read = ({ folder, index, written }: Install): Promise<Tree> => {
    request.showActivity?.('reading');
    const foldersOf = (placements: Resolved[]): string[] =>
      placements.map(({ at }) => join(folder, 'node_modules', at)).filter(kindOf);
    return readTree({
      root: join(folder, 'node_modules', server.at),
      others: foldersOf(plan),
      cache,
      index,
      isOutside: (other) => !other.startsWith(folder),
      written: new Set([...written].map((path) => join(folder, path))),
    });
  };
  const fill = async (folder: string): Promise<void> => {
    request.showActivity?.('installing');
    await extract(folder, await withSources(plan, { ...fetch, npm }, cache), { npm, name });
  };
  const install = await stored(cache, recipeOf(plan), fill, read);
  const tree = await read(install);
  const packages = asPlanned(tree.packages, plan, install.folder);
  const formerTree = await formerTreeOf(server, fetch, request);
  const pinned = request.pinned && { packages: formerTree, ...request.pinned };
  const { artifact, ...described } = await describeTree({ ...tree, packages }, pinned);

  return {
    // A registry does not check the name and version that a package gives itself.
    artifact: { ...artifact, name: server.name, version: server.version },
    ...described,
    formerTree,
    restored: install.restored,
    npm: (args) => askNpm(npm, args, cache),
    async ready(confine) {
      const scripted = tree.packages.filter((each) => hasInstallScript(each.folder, each.manifest));
      const settings = [npm.flags, variableOf(npm.env, 'npm_config_ignore_scripts'), !confine];
      const recipe =
        scripted.length === 0
          ? recipeOf(plan)
          : [recipeOf(plan), process.versions.modules, settings];
      const built =
        scripted.length === 0
          ? install
          : await stored(cache, recipe, (into) => {
              request.showActivity?.('running install scripts');
              return build(into, { from: install, scripted }, { npm, name, confine });
            });
      const { folder, index } = built;
      index.save();
      if (request.locked) {
        const own = `node_modules/${server.at}`;
        await carryData(cache, { release: server.integrity, own, recipe }, built);
      }
      const modules = join(folder, 'node_modules');
      const start = startBin(npx, command, join(modules, server.at), join(modules, '.bin'));
      if (start) return { ...start, folders: [folder] };
      throw new McpwardError(`${name} does not say which of its commands to run.`, {
        remedy: `Name the command, as in \`npx --package ${name} COMMAND\`.`,
      });
    },
  };
}

/** Lockfile 1 has no tree, and without one no sign in an upgrade would be new. */
async function formerTreeOf(
  server: Resolved,
  fetch: Fetch,
  { pinned, signal, showActivity }: ObtainRequest,
): Promise<Obtained['formerTree']> {
  if (pinned?.kind !== 'npm' || pinned.packages) return undefined;
  const { name, version = server.version, digest } = pinned;
  if (name !== server.name || version === server.version) return undefined;
  const former = parseSpec(`${name}@${version}`, fetch.command.cwd);
  if (former.type !== 'version') return undefined;
  const specs = fetch.specs.map((spec) => (admits(spec, server) ? former : spec));
  try {
    const { artifact } = await obtainFetched({ ...fetch, specs }, { signal, showActivity });
    return artifact.digest === (digest ?? artifact.digest) ? artifact.packages : undefined;
  } catch (error) {
    // The registry may no longer have it. The report then says that the code was not compared.
    if (error instanceof McpwardError && !signal?.aborted) return undefined;
    throw error;
  }
}

async function planFor(
  { npx, specs, npm }: Fetch,
  { pinned, locked }: ObtainRequest,
  cache: string,
): Promise<{ plan: Resolved[]; server: Resolved }> {
  const lock = locked && pinned?.kind === 'npm' ? pinned : undefined;
  const lockedPlan = planOf(lock?.packages ?? []);
  const top = lockedPlan.filter(({ at }) => !at.includes('/node_modules/'));
  const lockedServer = top.find(
    ({ name, version }) => name === lock?.name && version === lock.version,
  );
  if (
    lockedServer &&
    specs.some((spec) => admits(spec, lockedServer)) &&
    specs.every((spec) => top.some((placement) => admits(spec, placement)))
  ) {
    return { plan: lockedPlan, server: lockedServer };
  }

  // A pin with no plan still says which version of the server itself to get.
  const { name = '', version = '' } = lock ?? {};
  const wanted = specs.map((spec) =>
    version && 'wanted' in spec && admits(spec, { name, version })
      ? { ...spec, written: `${name}@${version}` }
      : spec,
  );
  const plan = await resolvePlan(wanted, npm, cache);
  const named = plan.filter(({ isNamed }) => isNamed);
  // Of several `--package`s, the server is the one that has the bin.
  const server =
    named.find(({ name, bin }) => binsOf({ name, bin }).has(npx.words[0] ?? '')) ?? named[0];
  if (!server) throw new McpwardError(`npm resolved ${specs[0]?.name} to no package.`);
  return { plan, server };
}

/** A pin does not say where an archive is, as that is a path of one machine or may hold a secret. */
async function withSources(plan: Resolved[], fetch: Fetch, cache: string): Promise<Resolved[]> {
  if (plan.every(({ archive, source }) => !archive || source)) return plan;
  const today = await resolvePlan(fetch.specs, fetch.npm, cache);
  return plan.map((placement) => {
    if (!placement.archive) return placement;
    const { source } = today.find(({ integrity }) => integrity === placement.integrity) ?? {};
    if (source) return { ...placement, source };
    throw new McpwardError(
      `The archive of ${idOfPackage(placement)} is no longer the pinned one.`,
      {
        remedy: 'Review it with `mcpward diff`.',
      },
    );
  });
}

function askNpm(npm: NpmClient, args: readonly string[], cache: string): Promise<string> {
  const failure = { message: `\`npm ${args[0]}\` failed.`, remedy: "Check npm's settings." };
  return inScratch(cache, async (folder) => {
    writeFileSync(join(folder, 'package.json'), '{}');
    return (await runNpm(npm, args, { folder, failure })).stdout;
  });
}
