import { lineOfPath, parseJson, readTextIfPresent } from '@mcpward/files';
import { asObject, isObject, McpwardError, type JsonObject } from '@mcpward/model';
import { layout, version1Members } from './format/layout';
import { migrate } from './format/migrate';
import { decodeOriginal, isOriginalLockfile, originalVersion } from './format/original';
import { Damage, Stored, UnknownMember } from './format/stored';
import { lockfileVersion, type Lockfile } from './lockfile';

interface Faulty {
  section: string;
  name: string;
  problem: string;
}

export interface ReadOptions {
  /**
   * Asked of each entry that is damaged or has an unknown member. If it says yes, the rest is read
   * without that entry, and must not be written back. By default the whole file is refused.
   */
  mayLeaveOut?: (entry: Faulty) => boolean;
  /** Asked of each entry that does not match a digest. If it says yes, the entry is read as it stands. */
  mayMismatch?: (entry: Faulty) => boolean;
}

/**
 * Reads a lockfile and verifies its digests. One from the original mcpward reads as a single server,
 * `default`. Rejects with a `McpwardError` if the file is missing, damaged or of a newer format.
 */
export async function readLockfile(path: string): Promise<Lockfile> {
  const lockfile = await readLockfileIfPresent(path);
  if (lockfile) return lockfile;
  throw new McpwardError(`There is no lockfile at ${path}.`, {
    location: { file: path },
    remedy: 'Run `mcpward baseline` to create it, and commit it.',
  });
}

export async function readLockfileIfPresent(
  path: string,
  options?: ReadOptions,
): Promise<Lockfile | undefined> {
  const text = await readTextIfPresent(path);
  return text === undefined ? undefined : parseLockfile(text, path, options);
}

export async function parseLockfile(
  text: string,
  file: string,
  options?: ReadOptions,
): Promise<Lockfile> {
  const value = await parseJson(text, file);
  if (isLockfile(value)) return toLockfile(value, text, file, options);
  throw new McpwardError(`${file} is not an mcpward lockfile.`, {
    location: { file },
    remedy: 'Check the path. `mcpward baseline` writes a lockfile where there is no file yet.',
  });
}

export function isLockfile(value: unknown): value is JsonObject {
  if (!isObject(value)) return false;
  // npm's lockfile has a `lockfileVersion` too.
  const isNpm = !('servers' in value) && ('packages' in value || 'dependencies' in value);
  return 'lockfileVersion' in value ? !isNpm : isOriginalLockfile(value);
}

export async function toLockfile(
  value: JsonObject,
  text: string,
  file: string,
  { mayLeaveOut, mayMismatch }: ReadOptions = {},
): Promise<Lockfile> {
  const entryOf = ({ path: [section = '', name = ''], message: problem }: Damage): Faulty => ({
    section,
    name,
    problem,
  });
  const root = new Stored(value, {
    mayLeaveOut: (damage) => mayLeaveOut?.(entryOf(damage)),
    mayMismatch: (damage) => mayMismatch?.(entryOf(damage)),
  });
  try {
    return decode(root, file);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const location = { file, line: await lineOfPath(text, error.path) };
    if (error instanceof UnknownMember) {
      throw new McpwardError(`${file} cannot be read whole: ${error.message}.`, {
        location,
        remedy: 'If a later release wrote it, upgrade mcpward. If it was added by hand, remove it.',
      });
    }
    throw new McpwardError(`${file} is damaged or was edited by hand: ${error.message}.`, {
      location,
      remedy:
        'Restore it from version control, then run `mcpward baseline` to pin what has changed.',
    });
  }
}

function decode(root: Stored, file: string): Lockfile {
  const { lockfileVersion: version, meta } = root.object();
  if (version === undefined) {
    refuseNewer(file, 'meta.schemaVersion', asObject(meta).schemaVersion, originalVersion);
    return migrate({ servers: new Map([['default', decodeOriginal(root)]]) });
  }
  refuseNewer(file, 'lockfileVersion', version, lockfileVersion);
  if (version === 1) root.refuseAllBut(version1Members);
  const { lockfileVersion: _, ...lockfile } = layout.read(root);
  return version === 1 ? migrate(lockfile) : lockfile;
}

function refuseNewer(file: string, key: string, version: unknown, newest: number): void {
  if (typeof version !== 'number' || version <= newest) return;
  throw new McpwardError(
    `${file} has ${key} ${version}, which is newer than this release can read (${newest}).`,
    { location: { file }, remedy: 'Upgrade to the release that wrote it, or a later one.' },
  );
}
