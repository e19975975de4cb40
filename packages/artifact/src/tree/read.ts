import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { McpwardError } from '@mcpward/model';
import { reachOf, type Reach, type Sign } from '@mcpward/model/internal';
import { stateName, type ListedFile } from '../cache/file-index';
import { keyOf, recall, remember } from '../cache/folder';
import { kindOf } from '../command';
import { readPackage } from '../reach';
import { readerVersion } from '../reach/version';
import { holds } from '../real-path';
import { holdsCode, isNative } from './holds-code';
import { clutter, digestListing } from './own-digest';

export { holdsCode };

/** A package's folder, less the packages that are installed inside it. */
export interface Contents {
  folder: string;
  files: readonly ListedFile[];
  cache: string;
  /** It has an install script, which may have left files there. */
  isBuilt: boolean;
}

export interface Summary {
  digest: string;
  built?: string;
  reach: Reach;
}

/** Package managers and tools write here, in a package's own `node_modules`. */
const toolFolder = /(?:^|\/)node_modules\/\.(?:bin|cache|package-lock\.json)(?:\/|$)/;
/** What node-gyp leaves behind names this machine's folders. */
const buildOutput = /^build\/(?!.*\.(?:[cm]?js|json|node|wasm|sh|py)$)/;

export function summarize(contents: Contents): Summary {
  const { shipped, built } = sortOut(contents);
  const digest = digestListing(shipped);
  remember(
    listingFile(contents.cache, digest),
    shipped.map(({ path, digest }) => [path, digest]),
  );
  const platform = `${process.platform}-${process.arch}-abi${process.versions.modules}`;
  return {
    digest,
    ...(built.length > 0 && { built: `${platform} ${digestListing(built)}` }),
    reach: reachOf(readSigns([...shipped, ...built], contents.cache)),
  };
}

export function signsOf(contents: Contents): Sign[] {
  const { shipped, built } = sortOut(contents);
  return readSigns([...shipped, ...built], contents.cache);
}

export function changedFiles(contents: Contents, digest: string): string[] | undefined {
  const listing = recall(listingFile(contents.cache, digest));
  if (!Array.isArray(listing)) return undefined;
  const before = new Map(listing as [string, string][]);
  const after = new Map(sortOut(contents).shipped.map((file) => [file.path, file.digest]));
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort();
}

/** Leaves out what differs between installs of one release, unless it could be loaded as code. */
function sortOut({ folder, files, isBuilt }: Contents): Record<'shipped' | 'built', ListedFile[]> {
  const [shipped, built]: [ListedFile[], ListedFile[]] = [[], []];
  const hasGypRun = isBuilt && files.some(({ path }) => path === 'build/config.gypi');
  for (const file of files) {
    const { path, isLink } = file;
    if (hasGypRun && buildOutput.test(path)) {
      if (!isLink && !isNative(file) && holdsCode(file, { shellScripts: false }))
        shipped.push(file);
    } else if (toolFolder.test(path)) {
      if (!isLink && holdsCode(file, { shellScripts: false })) shipped.push(file);
    } else if (isLink) {
      refuseEscape(file, folder);
      shipped.push(file);
    } else if (stateName.test(path) || clutter.test(path)) {
      if (holdsCode(file)) shipped.push(file);
    } else (isBuilt && isNative(file) ? built : shipped).push(file);
  }
  return { shipped, built };
}

function refuseEscape({ path, location, digest: target }: ListedFile, folder: string): void {
  const end = resolve(dirname(String(location)), target);
  if (!path.startsWith('../') && holds(folder, end)) return;
  throw new McpwardError(`${path} is a link that leaves the package`, {
    remedy: 'No published package has links. Install it again.',
  });
}

function readSigns(files: readonly ListedFile[], cache: string): Sign[] {
  const file = join(cache, 'signs', `${keyOf([readerVersion, digestListing(files)])}.json`);
  const known = recall(file);
  if (Array.isArray(known)) return known as Sign[];
  const signs = readPackage(
    files
      .filter(({ isLink, location }) => !isLink || kindOf(String(location)) === 'file')
      .map(({ path, location }) => ({ path, read: () => readFileSync(location) })),
  );
  remember(file, signs);
  return signs;
}

function listingFile(cache: string, digest: string): string {
  return join(cache, 'listings', `${keyOf(digest)}.json`);
}
