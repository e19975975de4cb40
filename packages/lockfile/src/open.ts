import { readTextIfPresent } from '@mcpward/files';
import { McpwardError, type Identity, type Snapshot } from '@mcpward/model';
import { sameJson } from '@mcpward/model/internal';
import { lockfileVersion, type Lockfile } from './lockfile';
import { parseLockfile } from './read';

/** A server's entry, read as far as is needed to start it. */
export interface OpenPin {
  /** Verified, unless it is empty. */
  identity?: Identity;
  whole: () => Promise<Snapshot>;
}

interface OpenLock {
  pinOf: (server: string) => Promise<OpenPin | undefined>;
  /** Reads and verifies all of it, once. */
  whole: () => Promise<Lockfile>;
}

/**
 * An entry that pins no code, as that of a project's own script, has no say in what is started. Such a
 * server may start while the file is parsed and verified. Any other waits for that.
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
    if (!unread || !pinsNoCode(unread, server)) return asOpenLock(await whole()).pinOf(server);
    const confirmed = async (): Promise<Snapshot> => {
      const pin = (await whole()).servers.get(server);
      if (pin && sameJson(pin.identity, {})) return pin;
      throw new McpwardError(
        `${file} is indented so that other text looks like a server's entry.`,
        {
          location: { file },
          remedy: 'Restore it from version control.',
        },
      );
    };
    return { identity: {}, whole: confirmed };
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

/** Goes by the layout that this release writes, so it says no of a file that was saved in another way. */
function pinsNoCode(text: string, server: string): boolean {
  const opening = `\n    ${JSON.stringify(server)}: {\n`;
  const start = text.indexOf(opening);
  return (
    start >= 0 &&
    /^ {6}"digest": .*\n {6}"identity": \{\},\n/.test(text.slice(start + opening.length)) &&
    text.includes(`\n  "lockfileVersion": ${lockfileVersion},\n`)
  );
}
