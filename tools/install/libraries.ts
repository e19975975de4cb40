import assert from 'node:assert/strict';
import { cli, libraries, neededBy, type Package } from '../packages';
import { exec, Project } from './project';
import type { Tarballs } from './tarballs';

const probe = '@mcpward/client-probe';
/** The libraries that talk to a server. No other may bring the SDK. */
const connecting = [probe, '@mcpward/guard'];

export function checkLibraries(folder: string, tarballs: Tarballs): void {
  const names = libraries.map(({ name }) => name);
  const project = projectWith(folder, names, tarballs);
  project.install();
  const entries = libraries.flatMap(({ entries }) => entries);
  project.checkSample(
    'libraries',
    entries.map(({ specifier }) => specifier),
  );
}

/** Installed as its README says, a library cannot lean on a dependency that only some other declares. */
export function checkStandsAlone(folder: string, library: Package, tarballs: Tarballs): void {
  const { name, entries } = library;
  const project = projectWith(folder, neededBy(library), tarballs);
  const isHeavy = (each: string): boolean =>
    each === probe || each.startsWith('@modelcontextprotocol/');
  const unwanted = project
    .install()
    .filter((each) => each === cli || (isHeavy(each) && !connecting.includes(name)));
  assert.deepEqual(unwanted, []);

  const imports = entries.map(({ specifier }) => `import('${specifier}');`);
  exec(project.root, ['node', '--eval', [`require('${name}');`, ...imports].join('\n')]);
}

function projectWith(folder: string, names: readonly string[], tarballs: Tarballs): Project {
  const specs = Object.entries(tarballs).map(([name, file]) => [name, `file:${file}`] as const);
  return new Project(folder, {
    dependencies: Object.fromEntries(specs.filter(([name]) => names.includes(name))),
  });
}
