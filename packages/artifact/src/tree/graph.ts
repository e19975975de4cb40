import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObject, type JsonObject } from '@mcpward/model';
import { ancestorsOf, kindOf } from '../command';
import { manifestOf } from '../npm/manifest';

/** An installed package, at its real path. */
export interface Installed {
  folder: string;
  manifest: JsonObject;
  /** Only optional dependencies lead to it. */
  isOptional: boolean;
  /** Files such as `node_modules/name.js`, which `require` prefers to one of its dependencies. */
  standIns: string[];
}

export interface Graph {
  /** The root comes first. */
  packages: Installed[];
  /** Where the packages were found: their folders, and the links to them. */
  places: ReadonlySet<string>;
  /** The folders in which they were looked for. */
  searched: string[];
}

export interface GraphRequest {
  /** The real path of the server's package. */
  root: string;
  /** Packages that belong to the tree even if nothing leads to them. */
  others?: readonly string[];
  /** Folders that are no dependency, such as the project itself. */
  isOutside: (folder: string) => boolean;
}

/** Follows declared dependencies as Node resolves them, so that any layout on disk gives the same packages. */
export function graphOf({ root, others = [], isOutside }: GraphRequest): Graph {
  const packages = new Map<string, Installed>();
  const places = new Set<string>();
  const listings = new Map<string, Map<string, Dirent>>();
  const entryAt = (path: string): Dirent | undefined => {
    const listing = listings.get(dirname(path)) ?? entriesOf(dirname(path));
    listings.set(dirname(path), listing);
    return listing.get(basename(path));
  };

  const find = (name: string, { folder, standIns }: Installed): string | undefined => {
    for (const ancestor of ancestorsOf(folder)) {
      if (basename(ancestor) === 'node_modules') continue;
      const place = join(ancestor, 'node_modules', name);
      for (const file of ['', '.js', '.json', '.node'].map((ending) => place + ending)) {
        if (entryAt(file)?.isDirectory() === false && kindOf(file) === 'file') standIns.push(file);
      }
      if (!entryAt(place) || kindOf(place) !== 'folder') continue;
      places.add(place);
      return realpathSync.native(place);
    }
    return undefined;
  };

  const optional: string[] = [];
  const visit = (folder: string, isOptional: boolean): void => {
    if (packages.has(folder) || isOutside(folder)) return;
    const installed = { folder, manifest: manifestOf(folder), isOptional, standIns: [] };
    packages.set(folder, installed);
    places.add(folder);
    for (const [name, isNeeded] of dependenciesOf(installed.manifest)) {
      const found = find(name, installed);
      if (found === undefined) continue;
      if (isNeeded) visit(found, isOptional);
      else optional.push(found);
    }
  };
  visit(root, false);
  // The list grows meanwhile.
  for (const folder of optional) visit(folder, true);
  for (const folder of others) visit(folder, false);
  for (const folder of optional) visit(folder, true);
  // With the dot, a folder's status is its own even if it is reached through a link.
  const searched = [...listings.keys()].map((folder) => `${folder}/.`);
  return { packages: [...packages.values()], places, searched };
}

/** Each name that a manifest declares, and whether the package cannot do without it. */
function dependenciesOf(manifest: JsonObject): [name: string, isNeeded: boolean][] {
  const { dependencies, peerDependencies, peerDependenciesMeta, optionalDependencies } = manifest;
  const mayBeAbsent = { ...asObject(peerDependenciesMeta), ...asObject(optionalDependencies) };
  return Object.keys({ ...asObject(dependencies), ...asObject(peerDependencies), ...mayBeAbsent })
    .filter(isPackageName)
    .map((name) => [name, !Object.hasOwn(mayBeAbsent, name)]);
}

/** Whether a name stays inside `node_modules`. */
export function isPackageName(name: string): boolean {
  return /^(?:@[^/\\:]+\/)?[^./\\:][^/\\:]*$/.test(name);
}

function entriesOf(folder: string): Map<string, Dirent> {
  const entries = kindOf(folder) === 'folder' ? readdirSync(folder, { withFileTypes: true }) : [];
  return new Map(entries.map((entry) => [entry.name, entry]));
}
