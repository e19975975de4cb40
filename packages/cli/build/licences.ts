import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Options } from 'tsup';

type EsbuildPlugin = NonNullable<Options['esbuildPlugins']>[number];

interface Manifest {
  name: string;
  version: string;
}

/** Packages whose own build has copied another one in, which esbuild cannot see. */
const inlined: Partial<Record<string, string[]>> = { refa: ['@eslint-community/regexpp'] };

/** Packages that leave out the licence file of their repository, and a sibling that has it. */
const licensedAs: Partial<Record<string, string>> = { '@sigstore/verify': '../core' };

const heading = 'mcpward bundles the packages below. Each is under its own licence.';
const divider = `\n\n${'-'.repeat(80)}\n\n`;

/** Writes the licence of every package in the bundle beside it. */
export const licenceNotices: EsbuildPlugin = {
  name: 'licence-notices',
  setup(build) {
    const { outdir = 'dist' } = build.initialOptions;
    build.onEnd(async ({ metafile }) => {
      if (!metafile) return;
      const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
      await mkdir(outdir, { recursive: true });
      await writeFile(join(outdir, 'THIRD-PARTY-NOTICES.txt'), noticesFor(bundled));
    });
  },
};

function noticesFor(files: readonly string[]): string {
  const notices = [...new Set(files.flatMap(packageFoldersOf))].map(noticeOf).sort();
  return `${[heading, ...notices].join(divider)}\n`;
}

function packageFoldersOf(file: string): string[] {
  const [, modules, name] = /^(.*node_modules)\/((?:@[^/]+\/)?[^/]+)/.exec(file) ?? [];
  if (modules === undefined || name === undefined) return [];
  return [name, ...(inlined[name] ?? [])].map((each) => join(modules, each));
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version } = JSON.parse(read('package.json')) as Manifest;
  const place = licensedAs[name] ?? '.';
  const files = readdirSync(join(folder, place))
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => join(place, file));
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return [`${name} ${version}`, ...files.map(read)].join('\n\n');
}
