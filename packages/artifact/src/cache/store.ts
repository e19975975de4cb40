import {
  copyFileSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asArray, McpwardError, messageOf } from '@mcpward/model';
import { codeOf, type Restored } from '@mcpward/model/internal';
import { kindOf } from '../command';
import { FileIndex, stateName, type ListedFile } from './file-index';
import { keyOf, recall, remember } from './folder';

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

const draftEnding = '.draft';
const dayMs = 24 * 60 * 60 * 1000;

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
  const draft = folder + draftEnding;
  try {
    writeFileSync(draft, '');
    removeAbandoned(dirname(folder));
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
    if (codeOf(error) === 'EEXIST' && readSeal(file))
      return await stored(cache, recipe, fill, check);
    throw explained(error, cache);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * Where a release is first served with other dependencies, it gets the data that it wrote under
 * `own` in the install that served it last. An install that has served before keeps its own.
 */
export async function carryData(
  cache: string,
  { release, own, recipe }: { release: unknown; own: string; recipe: unknown },
  { folder }: Install,
): Promise<void> {
  const record = join(cache, 'served', `${keyOf(release)}.json`);
  const served = asArray(recall(record)).map(String);
  const current = sealFile(cache, recipe);
  const last = served.at(-1);
  if (last === current) return;
  const seal = last === undefined || served.includes(current) ? undefined : readSeal(last);
  if (seal) {
    const { written } = await verify(cache, seal);
    const paths = [...written].filter((path) => path.startsWith(`${own}/`));
    copyData({ folder: seal.folder, written: new Set(paths) }, folder);
  }
  remember(record, [...served.filter((each) => each !== current), current]);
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
  return index.note(file.digest, async () =>
    (await import('../tree/read')).holdsCode(file, { settings: false }),
  );
}

function copyData({ folder, written }: Pick<Install, 'folder' | 'written'>, to: string): void {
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

/** A run that is killed leaves its draft, and the folder that it was filling. */
function removeAbandoned(store: string): void {
  for (const name of readdirSync(store).filter((each) => each.endsWith(draftEnding))) {
    const draft = join(store, name);
    const stats = statSync(draft, { throwIfNoEntry: false });
    if (stats?.size !== 0 || Date.now() - stats.mtimeMs < dayMs) continue;
    remove(draft.slice(0, -draftEnding.length));
    remove(draft);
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
