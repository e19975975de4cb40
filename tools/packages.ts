import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('..', import.meta.url));

export interface Package {
  name: string;
  folder: string;
  entries: { specifier: string; source: string; isInternal: boolean }[];
}

interface Manifest {
  name: string;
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
  return { name: manifest.name, folder, entries };
}

/** The program in each `js` block of a Markdown file. */
export function examplesIn(file: string): string[] {
  return readFileSync(file, 'utf8').match(/(?<=^```js\n).*?(?=^```$)/gms) ?? [];
}
