import {
  copyFileSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { McpwardError, messageOf } from '@mcpward/model';
import { codeOf, type Restored } from '@mcpward/model/internal';
import { kindOf } from '../command';
import { FileIndex, stateName, type ListedFile } from './file-index';
import { keyOf, recall } from './folder';

// Each install has a folder of its own, which is never moved or repaired. It counts once its seal is
// in place, and that is one atomic step. So a failed install leaves nothing, and no run waits for another.

interface Seal {
  folder: string;
  /** The folder that this one replaced. */
  replaced?: string;
  files: [path: string, digest: string][];
}

export interface Install {
  folder: string;
  index: FileIndex;
  /** The data that the server has written there since, by path from the folder. */
  written: ReadonlySet<string>;
  restored?: Restored;
}

/** Names that Node or Python loads without being told the whole name. */
const loadedName = /\.(?:[cm]?[jt]s|node|wasm|py|pyc|pyd|pth|so)$|(?:^|\/)package\.json$/;

export function isStored(cache: string, recipe: unknown): boolean {
  return readSeal(sealFile(cache, recipe)) !== undefined;
}

/**
 * The install that a recipe stands for, with the bytes that it had at first. `fill` makes it if there
 * is none, or if its code has changed since. `check` may still refuse a new one.
 */
export async function stored(
  cache: string,
  recipe: unknown,
  fill: (folder: string) => Promise<void>,
  check?: (install: Install) => Promise<unknown>,
): Promise<Install> {
  const file = sealFile(cache, recipe);
  const seal = readSeal(file);
  const old = seal && (await verify(cache, seal));
  if (old?.changed.length === 0) return old;

  const folder = newFolder(cache, `${basename(file, '.json')}-`);
  // Not inside the folder, where a confined script could have left a link of that name.
  const draft = `${folder}.seal`;
  try {
    await fill(folder);
    const index = new FileIndex(cache, folder);
    const files = index.list(folder).map(({ path, digest }): [string, string] => [path, digest]);
    const install = { folder, index, written: old?.written ?? new Set<string>() };
    await check?.(install);
    index.save();
    if (old) copyData(old, folder);
    writeFileSync(draft, JSON.stringify({ folder, replaced: old?.folder, files } satisfies Seal));
    // A seal that another run has put there meanwhile stays.
    if (readSeal(file)?.folder === seal?.folder) rmSync(file, { force: true });
    linkSync(draft, file);
    if (seal?.replaced && dirname(seal.replaced) === dirname(folder)) remove(seal.replaced);
    return { ...install, restored: old && { files: old.changed, keptIn: old.folder } };
  } catch (error) {
    remove(folder);
    if (codeOf(error) === 'EEXIST' && readSeal(file)) return stored(cache, recipe, fill, check);
    throw explained(error, cache);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Gives a task an empty folder beside the store, and removes it afterwards. */
export async function inScratch<Value>(
  cache: string,
  task: (folder: string) => Promise<Value>,
): Promise<Value> {
  const folder = newFolder(cache, 'scratch-');
  try {
    return await task(folder);
  } finally {
    remove(folder);
  }
}

function sealFile(cache: string, recipe: unknown): string {
  return join(cache, 'store', `${keyOf([recipe, process.platform, process.arch])}.json`);
}

function readSeal(file: string): Seal | undefined {
  const seal = recall(file) as Partial<Seal> | null | undefined;
  const isWhole = Array.isArray(seal?.files) && kindOf(seal.folder ?? '') === 'folder';
  return isWhole ? (seal as Seal) : undefined;
}

async function verify(cache: string, seal: Seal): Promise<Install & { changed: string[] }> {
  const { folder } = seal;
  const index = new FileIndex(cache, folder);
  const missing = new Map(seal.files);
  const [changed, written]: [string[], Set<string>] = [[], new Set()];
  for (const file of index.list(folder)) {
    const { path, digest } = file;
    const sealed = missing.get(path);
    missing.delete(path);
    if (sealed === digest) continue;
    const mayBeData = sealed === undefined || stateName.test(path);
    if (mayBeData && !(await isCode(file, index))) written.add(path);
    else changed.push(path);
  }
  return { folder, index, written, changed: [...changed, ...missing.keys()] };
}

async function isCode(file: ListedFile, index: FileIndex): Promise<boolean> {
  if (file.isLink || loadedName.test(file.path) || file.path.includes('/.bin/')) return true;
  return index.note(file.digest, async () => (await import('../tree/read')).holdsCode(file));
}

function copyData({ folder, written }: Install, to: string): void {
  for (const path of written) {
    if (kindOf(join(folder, path)) !== 'file') continue;
    mkdirSync(dirname(join(to, path)), { recursive: true });
    copyFileSync(join(folder, path), join(to, path));
  }
}

function newFolder(cache: string, prefix: string): string {
  try {
    mkdirSync(join(cache, 'store'), { recursive: true, mode: 0o700 });
    return realpathSync(mkdtempSync(join(cache, 'store', prefix)));
  } catch (error) {
    throw explained(error, cache);
  }
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

function explained(cause: unknown, cache: string): unknown {
  if (typeof codeOf(cause) !== 'string') return cause;
  return new McpwardError(`Could not install into ${cache}: ${messageOf(cause)}.`, {
    remedy: 'Check that it is writable and the disk is not full, or set XDG_CACHE_HOME.',
    cause,
  });
}
