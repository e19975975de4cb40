import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { readerVersion, readPackage, type PackageFile } from '@mcpward/artifact/reach';
import type { Sign } from '@mcpward/model/internal';
import type { Release } from './releases';

export interface InstalledPackage {
  name: string;
  version: string;
  folder: string;
}

/** Installs a release with scripts off, unless the cache has it. Nothing of it is ever run. */
export function treeOf({ name, version, day }: Release, cache: string): InstalledPackage[] {
  const folder = join(cache, `${name.replace('/', '+')}@${version}`);
  // npm writes this file last.
  const record = join(folder, 'node_modules/.package-lock.json');
  if (!existsSync(record)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{}');
    const flags = [
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
      `--before=${day}T23:59:59Z`,
    ];
    execFileSync('npm', ['install', `${name}@${version}`, ...flags], { cwd: folder });
  }
  const { packages } = JSON.parse(readFileSync(record, 'utf8')) as {
    packages: Record<string, { version: string }>;
  };
  return Object.entries(packages).map(([path, entry]) => ({
    name: path.replace(/.*node_modules\//, ''),
    version: entry.version,
    folder: join(folder, path),
  }));
}

/** A server that the fixtures depend on, with what it depends on. */
export function fixtureTreeOf(server: string): InstalledPackage[] {
  const tree = new Map<string, InstalledPackage>();
  const visit = (name: string, from: string | URL): void => {
    const folders = createRequire(from).resolve.paths(`${name}/`) ?? [];
    const file = folders.map((each) => join(each, name, 'package.json')).find(existsSync);
    if (file === undefined || tree.has(file)) return;
    const { version, dependencies = {} } = JSON.parse(readFileSync(file, 'utf8')) as {
      version: string;
      dependencies?: object;
    };
    tree.set(file, { name, version, folder: dirname(file) });
    for (const dependency of Object.keys(dependencies)) visit(dependency, file);
  };
  visit(server, new URL('../../../fixtures/package.json', import.meta.url));
  return [...tree.values()];
}

export function filesOf({ folder }: InstalledPackage): PackageFile[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith('node_modules/'))
    .map((path) => ({ path, read: () => readFileSync(join(folder, path)) }));
}

/** As in the product, a release is read once for each version of the reader. */
export function signsOf(installed: InstalledPackage, cache: string): Sign[] {
  const { name, version } = installed;
  const file = join(cache, `signs-${readerVersion}`, `${name.replace('/', '+')}@${version}`);
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(readPackage(filesOf(installed))));
  }
  return JSON.parse(readFileSync(file, 'utf8')) as Sign[];
}
