import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '../build';
import { repository } from '../packages';
import { exec, tool } from './project';

/** The path of each package's tarball, by the package's name. */
export type Tarballs = Record<string, string>;

/** Packs every package. Nx's cache stands in for their `prepack` scripts, which only build. */
export function packAll(folder: string): Tarballs {
  build('build');
  const flags = ['--ignore-scripts', '--json', '--pack-destination', folder];
  const output = exec(repository, ['npm', 'pack', '--workspace', 'packages', ...flags]);
  const packed = JSON.parse(output) as { name: string; filename: string }[];
  return Object.fromEntries(packed.map(({ name, filename }) => [name, join(folder, filename)]));
}

export function checkTarball(tarball: string): void {
  exec(repository, [tool('publint'), 'run', '--strict', tarball]);
  const flags = ['--profile', 'esm-only', '--no-definitely-typed'];
  // The binary is imported only to be run, and has nothing to declare.
  exec(repository, [tool('attw'), tarball, ...flags, '--exclude-entrypoints', 'bin']);
  const read = (file: string): string =>
    exec(repository, ['tar', '-xOf', tarball, `package/${file}`]);
  assert.equal(read('LICENSE'), readFileSync(join(repository, 'LICENSE'), 'utf8'));
  const { scripts } = JSON.parse(read('package.json')) as { scripts: Record<string, string> };
  assert.equal(scripts.prepack, scripts.build, 'A release would not pack what was tried here.');
}
