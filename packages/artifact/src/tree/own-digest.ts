import { join } from 'node:path';
import { asArray, asObject } from '@mcpward/model';
import { FileIndex, stateName, type ListedFile } from '../cache/file-index';
import { digestText } from '../digest';
import { manifestOf } from '../npm/manifest';
import { isPackageName } from './graph';
import type { Contents } from './read';

/** Added or renamed by the system or the package manager. */
export const clutter = /(?:^|\/)(?:\.git|\.gitignore|\.npmignore|\.DS_Store|__pycache__)(?:\/|$)/;

export function digestListing(files: readonly ListedFile[]): string {
  const lines = files.map(({ path, digest }) => JSON.stringify([`/${path}`, digest]));
  return digestText(lines.sort().join('\n'));
}

/** Of a package with its bundled dependencies, chosen by name alone, as lockfile version 1 has it. */
export function ownDigest({ folder, files, cache }: Contents): string {
  const manifest = manifestOf(folder);
  const declared = manifest.bundleDependencies ?? manifest.bundledDependencies;
  const names = declared === true ? Object.keys(asObject(manifest.dependencies)) : declared;
  const bundled = asArray(names)
    .map(String)
    .filter(isPackageName)
    .filter((name) => manifestOf(join(folder, 'node_modules', name)).name === name)
    .flatMap((name) =>
      new FileIndex(cache, folder)
        .list(join(folder, 'node_modules', name))
        .map((file) => ({ ...file, path: `node_modules/${name}/${file.path}` })),
    );
  const own = files.filter(({ path }) => !/^(?:node_modules|\.\.)\//.test(path));
  return digestListing(
    [...own, ...bundled].filter(
      ({ path, isLink }) => !clutter.test(path) && (isLink ?? !stateName.test(path)),
    ),
  );
}
