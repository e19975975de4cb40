import { readTextIfPresent } from '@mcpward/files';
import { McpwardError, type Identity, type Snapshot } from '@mcpward/model';
import { sameJson, tryParseJson } from '@mcpward/model/internal';
import { identity as identityCodec } from './format/identity';
import { Damage, Stored } from './format/stored';
import { lockfileVersion, type Lockfile } from './lockfile';
import { parseLockfile } from './read';

/** A server's entry, read as far as is needed to start it. */
export interface OpenPin {
  /** Not verified yet. Use it only to find that the code at hand is the same. */
  identity?: Identity;
  whole: () => Promise<Snapshot>;
}

interface OpenLock {
  pinOf: (server: string) => Promise<OpenPin | undefined>;
  /** Reads and verifies all of it, once. */
  whole: () => Promise<Lockfile>;
}

/**
 * Leaves the file to be parsed and verified while the servers start. Its digests show an accident, and
 * stop nobody who can edit it, so the code that it names is no safer for waiting on them.
 */
export async function openLockfileIfPresent(file: string): Promise<OpenLock | undefined> {
  let unread = await readTextIfPresent(file);
  if (unread === undefined) return undefined;
  let reading: Promise<Lockfile> | undefined;
  const whole = (): Promise<Lockfile> => {
    reading ??= parseLockfile(unread ?? '', file);
    unread = undefined;
    return reading;
  };

  const pinOf = async (server: string): Promise<OpenPin | undefined> => {
    const identity = unread && identityAsWritten(unread, server);
    if (!identity) return asOpenLock(await whole()).pinOf(server);
    const confirmed = async (): Promise<Snapshot> => {
      const pin = (await whole()).servers.get(server);
      if (pin && sameJson(pin.identity, identity)) return pin;
      throw new McpwardError(
        `${file} is indented so that other text looks like a server's entry.`,
        {
          location: { file },
          remedy: 'Restore it from version control.',
        },
      );
    };
    return { identity, whole: confirmed };
  };
  return { pinOf, whole };
}

export function asOpenLock(lock: Lockfile): OpenLock {
  return {
    pinOf: (server) => {
      const pin = lock.servers.get(server);
      return Promise.resolve(pin && asOpenPin(pin));
    },
    whole: () => Promise.resolve(lock),
  };
}

export function asOpenPin(pin: Snapshot): OpenPin {
  return { identity: pin.identity, whole: () => Promise.resolve(pin) };
}

/** The first members of an entry, as this release lays them out. */
const head = /^ {6}"digest": .*\n {6}"identity": (\{\}|\{\n[^]*?\n {6}\}),\n/my;

/** Nothing if the file is older, laid out in another way or damaged, or has no such entry. */
function identityAsWritten(text: string, server: string): Identity | undefined {
  const opening = `\n    ${JSON.stringify(server)}: {\n`;
  const start = text.indexOf(opening);
  if (start < 0 || !text.includes(`\n  "lockfileVersion": ${lockfileVersion},\n`)) return undefined;
  head.lastIndex = start + opening.length;
  try {
    return identityCodec.read(new Stored(tryParseJson(head.exec(text)?.[1] ?? '')));
  } catch (error) {
    if (error instanceof Damage) return undefined;
    throw error;
  }
}
