import { lineOfPath, parseJson, readTextIfPresent } from '@mcpward/files';
import { asObject, isObject, McpwardError, type JsonObject } from '@mcpward/model';
import { decodeLockfile } from './format/decode';
import { migrate } from './format/migrate';
import { decodeOriginal, isOriginalLockfile, originalVersion } from './format/original';
import { Damage, Stored } from './format/stored';
import { lockfileVersion, type Lockfile } from './lockfile';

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

export async function readLockfileIfPresent(path: string): Promise<Lockfile | undefined> {
  const text = await readTextIfPresent(path);
  return text === undefined ? undefined : parseLockfile(text, path);
}

export async function parseLockfile(text: string, file: string): Promise<Lockfile> {
  const value = await parseJson(text, file);
  if (isLockfile(value)) return toLockfile(value, text, file);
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

export async function toLockfile(value: JsonObject, text: string, file: string): Promise<Lockfile> {
  const root = new Stored(value);
  try {
    if ('lockfileVersion' in value) {
      refuseNewer(file, 'lockfileVersion', value.lockfileVersion, lockfileVersion);
      const version = root.get('lockfileVersion').oneOf([1, lockfileVersion]);
      const lockfile = decodeLockfile(root);
      return version === 1 ? migrate(lockfile) : lockfile;
    }
    refuseNewer(file, 'meta.schemaVersion', asObject(value.meta).schemaVersion, originalVersion);
    return migrate({ servers: new Map([['default', decodeOriginal(root)]]) });
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    throw new McpwardError(`${file} is damaged or was edited by hand: ${error.message}.`, {
      location: { file, line: await lineOfPath(text, error.path) },
      remedy:
        'Restore it from version control, then run `mcpward baseline` to pin what has changed.',
    });
  }
}

function refuseNewer(file: string, key: string, version: unknown, newest: number): void {
  if (typeof version !== 'number' || version <= newest) return;
  throw new McpwardError(
    `${file} has ${key} ${version}, which is newer than this release can read (${newest}).`,
    { location: { file }, remedy: 'Upgrade to the release that wrote it, or a later one.' },
  );
}
