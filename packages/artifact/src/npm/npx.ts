import { join } from 'node:path';
import { asObject, type Artifact } from '@mcpward/model';
import { kindOf, programName, type Command } from '../command';
import type { Reference } from '../reference';
import { npmFolders, type NpmFolders } from './folders';
import { findLocalBin, holds, installedReference, owningPackage } from './installed';
import { cacheProjectOf, findInCache, findInstalled, providerOf } from './lookup';
import type { Npx } from './npx-call';
import { describePackage, manifestOf } from './package';
import { parseSpec, type Spec } from './spec';

/** Follows npx's own order: the project's bins, the global ones, installed packages, its cache. */
export function npxReference(npx: Npx, command: Command): Reference | undefined {
  const [bin] = npx.words;
  if (bin === undefined) return undefined;
  const packages = npx.option('-p', '--package');
  const binIsSpec = packages.length === 0;
  const specs = (binIsSpec ? [bin] : packages).map((each) => parseSpec(each, command.cwd));
  const folders = npmFolders(command, npx.option);
  const cache = cacheProjectOf(specs, folders.cache);
  const spec = providerOf(bin, specs, [cache, ...folders.projects]);
  if (spec === undefined) return undefined;
  if (spec.type === 'directory') return folderReference(spec.path, command);

  if (binIsSpec && npx.source !== 'dlx') {
    if (folders.projects.some((project) => declaresBin(project, bin))) return undefined;
    const local = findLocalBin(bin, folders.projects[0] ?? command.cwd);
    if (local !== undefined) return installedReference(local, command);
  }
  if (npx.source !== 'npm') return fetchedReference(spec, () => describeFetched(spec, undefined));

  // What the project has installed is pinned by its own lockfile.
  const installed = findInstalled(spec, folders.projects);
  if (installed !== undefined && spec.type !== 'tag') return installedReference(installed, command);

  return fetchedReference(spec, () => {
    const global = binIsSpec ? findGlobal(spec, folders) : undefined;
    const cached = findInCache(spec, cache);
    if (spec.type === 'tag') return describeFetched(spec, onlyVersion([installed, global, cached]));
    return global === undefined ? describeFetched(spec, cached) : describePackage(global);
  });
}

function folderReference(folder: string, { root }: Command): Reference | undefined {
  return holds(folder, root) ? undefined : { resolve: () => describePackage(folder) };
}

function declaresBin(project: string, bin: string): boolean {
  const { name, bin: declared } = manifestOf(project);
  if (typeof declared === 'string') return programName(String(name)) === bin;
  return Object.hasOwn(asObject(declared), bin);
}

function findGlobal(spec: Spec, folders: NpmFolders): string | undefined {
  const bin = join(folders.globalBin, spec.written);
  return kindOf(bin) === 'file' ? owningPackage(bin) : findInstalled(spec, [folders.globalProject]);
}

/** For a tag, npx runs whichever copy the registry named. If the copies differ, that cannot be told. */
function onlyVersion(candidates: (string | undefined)[]): string | undefined {
  const folders = candidates.filter((folder) => folder !== undefined);
  const versions = new Set(folders.map((folder) => manifestOf(folder).version));
  return versions.size === 1 ? folders[0] : undefined;
}

async function describeFetched(spec: Spec, folder: string | undefined): Promise<Artifact> {
  const { name } = spec;
  if (folder === undefined) {
    return { kind: 'npm', name, ...(spec.type === 'version' && { version: spec.wanted }) };
  }
  // A registry does not check the name that a package gives itself.
  return { ...(await describePackage(folder)), ...('wanted' in spec && { name }) };
}

function fetchedReference(spec: Spec, resolve: () => Promise<Artifact>): Reference {
  if (spec.type === 'range' || spec.type === 'tag') {
    const pinnedForm = ({ name, version = 'VERSION' }: Artifact): string => `${name}@${version}`;
    return { resolve, floating: { written: spec.written, pinnedForm } };
  }
  if (spec.type === 'git' && !/#[\da-f]{40}$/.test(spec.written)) {
    return { resolve, floating: { written: spec.name, pinnedForm: () => `${spec.name}#COMMIT` } };
  }
  return { resolve };
}
