import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  type Stats,
} from 'node:fs';
import { join, sep } from 'node:path';
import { McpwardError } from '@mcpward/model';
import { keyOf, recall, remember } from './folder';
import { isSettled } from './status';

export interface ListedFile {
  /** From the listed folder, with forward slashes. Bytes that are not UTF-8 are written as `%FF`. */
  path: string;
  /** For `node:fs`. */
  location: string | Buffer;
  /** The SHA-256 of its content, or the target of a link. */
  digest: string;
  isLink?: true;
}

/** What the last run knew. */
interface Saved {
  /** By folder and name: a file's status, and its digest at that time. */
  folders: Record<string, Record<string, [status: string, digest: string] | undefined> | undefined>;
  notes: Record<string, unknown>;
}

interface Entry {
  name: string;
  location: string | Buffer;
  stats: Stats;
  digest?: string;
}

const maxFileBytes = 2 ** 29;
const maxFiles = 250_000;
const maxDepth = 64;

/** Some servers keep their data beside their code, as the official memory server does. */
export const stateName = /\.(?:log|jsonl|db|sqlite3?)(?:-wal|-shm|-journal)?$/;

/** The files of one tree, with their digests. As in git, a file whose status is unchanged is not read again. */
export class FileIndex {
  readonly openedAt = Date.now();
  private readonly file: string;
  private readonly saved: Saved;
  private readonly next: Saved = { folders: {}, notes: {} };
  private readonly scans = new Map<string, Entry[]>();
  private count = 0;
  private hasNews = false;

  constructor(cache: string, tree: string) {
    this.file = join(cache, 'indexes', `${keyOf(tree)}.json`);
    this.saved = { folders: {}, notes: {}, ...(recall(this.file) as Partial<Saved> | undefined) };
  }

  /** Every file and link under a folder, but for the paths that `skips` names and what they hold. */
  list(folder: string, skips: (path: string) => boolean = () => false): ListedFile[] {
    const files: ListedFile[] = [];
    const walk = (location: string | Buffer, prefix: string, depth: number): void => {
      if (depth > maxDepth) refuse(folder, `has folders more than ${maxDepth} deep`);
      const key = location.toString('latin1');
      for (const entry of this.scan(location, key)) {
        const { stats } = entry;
        const path = prefix + entry.name;
        if (skips(path)) continue;
        if (stats.isDirectory()) walk(entry.location, `${path}/`, depth + 1);
        else if (stats.isSymbolicLink()) {
          const digest = readlinkSync(entry.location);
          files.push({ path, location: entry.location, digest, isLink: true });
        } else if (!stats.isFile()) continue;
        else if (stats.size <= maxFileBytes) {
          entry.digest ??= this.digestOf(key, entry);
          files.push({ path, location: entry.location, digest: entry.digest });
        } else if (!stateName.test(path)) {
          // A database may be larger, and is then more than Node can load.
          refuse(join(folder, path), `is larger than ${maxFileBytes / 2 ** 20} MiB`);
        }
      }
    };
    walk(folder, '', 0);
    return files;
  }

  /** Keeps a JSON value for as long as each run asks for it under the same key. */
  async note<Value>(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.next.notes[key] ?? this.saved.notes[key];
    this.hasNews ||= known === undefined;
    return (this.next.notes[key] = known ?? (await make())) as Value;
  }

  /** Every file and folder that was looked at, unless one has a name that is no text. */
  seen(): string[] | undefined {
    const entries = [...this.scans.values()].flat();
    const paths = [...this.scans.keys(), ...entries.map(({ location }) => location)];
    return paths.every((path) => typeof path === 'string') ? [...new Set(paths)] : undefined;
  }

  save(): void {
    if (this.hasNews) remember(this.file, this.next);
    this.hasNews = false;
  }

  private scan(folder: string | Buffer, key: string): Entry[] {
    const known = this.scans.get(key);
    if (known) return known;
    const entries: Entry[] = [];
    for (const [name, location] of namesIn(folder)) {
      // A running server may have removed a file of its own meanwhile.
      const stats = lstatSync(location, { throwIfNoEntry: false });
      if (stats) entries.push({ name, location, stats });
    }
    this.count += entries.length;
    if (this.count > maxFiles) refuse(String(folder), `brings the tree past ${maxFiles} files`);
    this.scans.set(key, entries);
    return entries;
  }

  private digestOf(folder: string, { name, location, stats }: Entry): string {
    // No program can set a file's ctime back.
    const status = `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size} ${stats.ino}`;
    // With a slash, a name such as `__proto__` is a key like any other.
    const key = `/${name}`;
    let known = this.saved.folders[folder]?.[key];
    if (known?.[0] !== status) {
      known = [status, digestFile(location)];
      if (!isSettled(stats, this.openedAt)) return known[1];
      this.hasNews = true;
    }
    (this.next.folders[folder] ??= {})[key] = known;
    return known[1];
  }
}

function namesIn(folder: string | Buffer): [name: string, location: string | Buffer][] {
  if (typeof folder === 'string') {
    const names = readdirSync(folder);
    if (!names.some((name) => name.includes('\uFFFD'))) {
      return names.map((name) => [name, folder + sep + name]);
    }
  }
  return readdirSync(folder, 'buffer').map((name) => [
    isUtf8(name) ? String(name) : name.toString('latin1').replace(/[%\x80-\xff]/g, percentEncode),
    Buffer.concat([Buffer.from(folder), Buffer.from(sep), name]),
  ]);
}

function percentEncode(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase()}`;
}

let buffer: Buffer | undefined;

/** npm takes the carriage return off the `#!` line of a bin, and other package managers may not. */
function digestFile(location: string | Buffer): string {
  buffer ??= Buffer.allocUnsafe(2 ** 18);
  const hash = createHash('sha256');
  const handle = openSync(location, 'r');
  try {
    let length = readSync(handle, buffer);
    const end = buffer[0] === 0x23 && buffer[1] === 0x21 ? buffer.indexOf('\n') : -1;
    if (end > 0 && end < length && buffer[end - 1] === 0x0d) {
      buffer.copyWithin(end - 1, end, length--);
    }
    for (; length > 0; length = readSync(handle, buffer)) hash.update(buffer.subarray(0, length));
    return `sha256:${hash.digest('hex')}`;
  } finally {
    closeSync(handle);
  }
}

function refuse(path: string, fault: string): never {
  const inPackage = path.replace(/^.*[\\/]node_modules[\\/]/s, '').slice(0, 200);
  throw new McpwardError(`${inPackage} ${fault}, so the server's code cannot be read.`, {
    remedy: 'Nothing was started. Keep to a release that does not have it.',
  });
}
