import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('..', import.meta.url));

export interface Package {
  name: string;
  folder: string;
  /** The packages of this repository that it depends on. */
  siblings: string[];
  entries: { specifier: string; source: string; isInternal: boolean }[];
}

interface Manifest {
  name: string;
  dependencies?: Record<string, string>;
  exports: Record<string, string | { '@mcpward/source': string }>;
}

/** The published packages, each with its entry points. */
export const packages: readonly Package[] = readdirSync(join(repository, 'packages'))
  .map((name) => join(repository, 'packages', name))
  .filter((folder) => existsSync(join(folder, 'package.json')))
  .map(readPackage);

export const cli = '@mcpward/cli';
export const libraries = packages.filter(({ name }) => name !== cli);

function readPackage(folder: string): Package {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  const entries = Object.entries(manifest.exports).flatMap(([path, target]) =>
    typeof target === 'string'
      ? []
      : {
          specifier: manifest.name + path.slice(1),
          source: join(folder, target['@mcpward/source']),
          isInternal: path.startsWith('./internal'),
        },
  );
  const siblings = Object.keys(manifest.dependencies ?? {}).filter((name) =>
    name.startsWith('@mcpward/'),
  );
  return { name: manifest.name, folder, siblings, entries };
}

/** A library and all its siblings. Installed together, none is looked for on a registry. */
export function neededBy({ name }: Package): string[] {
  const names = new Set([name]);
  for (const one of names) {
    for (const sibling of packages.find((each) => each.name === one)?.siblings ?? [])
      names.add(sibling);
  }
  return [name, ...[...names].slice(1).sort()];
}

/** The command that a library's README gives. */
export function installCommand(library: Package): string {
  const names = neededBy(library).map((name) => name.replace('@mcpward/', ''));
  const choice = names.length > 1 ? `{${names.join(',')}}` : names.join();
  return `npm install ../mcpward/mcpward-${choice}-*.tgz`;
}

/** The program in each `js` block of a Markdown file. */
export function examplesIn(file: string): string[] {
  return readFileSync(file, 'utf8').match(/(?<=^```js\n).*?(?=^```$)/gms) ?? [];
}
