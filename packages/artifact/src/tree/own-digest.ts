import { join } from 'node:path';
import { asArray, asObject } from '@mcpward/model';
import { stateName, type FileIndex, type ListedFile } from '../cache/file-index';
import { digestFiles, digestText } from '../digest';
import { isPackageName, type Installed } from './graph';
import { manifestOf } from '../npm/manifest';

/** Added or renamed by the system or the package manager. */
export const clutter = /(?:^|\/)(?:\.git|\.gitignore|\.npmignore|\.DS_Store|__pycache__)(?:\/|$)/;

export function digestListing(files: readonly ListedFile[]): string {
  const lines = files.map(({ path, digest }) => JSON.stringify([`/${path}`, digest]));
  return digestText(lines.sort().join('\n'));
}

/** Of a package with its bundled dependencies, as lockfile version 1 has it: it chooses files by name alone. */
export async function ownDigest(
  { folder, manifest }: Installed,
  index: FileIndex,
  isWritten: (file: string) => boolean,
): Promise<string> {
  const declared = manifest.bundleDependencies ?? manifest.bundledDependencies;
  const names = declared === true ? Object.keys(asObject(manifest.dependencies)) : declared;
  const bundled = asArray(names)
    .map(String)
    .filter(isPackageName)
    .filter((name) => manifestOf(join(folder, 'node_modules', name)).name === name)
    .flatMap((name) =>
      index
        .list(join(folder, 'node_modules', name))
        .map((file) => ({ ...file, path: `node_modules/${name}/${file.path}` })),
    );
  const files = [...index.list(folder, (path) => path === 'node_modules'), ...bundled].filter(
    ({ path, isLink }) =>
      !clutter.test(path) && (isLink ?? !stateName.test(path)) && !isWritten(join(folder, path)),
  );
  // The index passes over a carriage return that this digest counts.
  const exact = await digestFiles(
    files.flatMap(({ location, isLink }) =>
      isLink || typeof location !== 'string' ? [] : location,
    ),
  );
  return digestListing(
    files.map((file) => ({ ...file, digest: exact.get(String(file.location)) ?? file.digest })),
  );
}
