import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { McpwardError, messageOf } from '@mcpward/model';
import { codeOf } from '@mcpward/model/internal';
import { followLinks } from './follow-links';

const giveUpAfterMs = 60_000;

/**
 * Replaces a file whole or not at all, through any link, keeping its mode. A device or a pipe, which
 * cannot be replaced, is written to.
 */
export function replaceFile(file: string, text: string): Promise<void> {
  return explained(file, async () => {
    const stats = await stat(file).catch(() => undefined);
    if (!stats || stats.isFile()) return replace(await targetOf(file), text);
    await writeFile(file, text).catch((error: unknown) => {
      if (codeOf(error) !== 'EPIPE') throw error;
    });
  });
}

/** Replaces a file. No other update runs from when `produce` starts until its text is in place. */
export function updateFile(
  file: string,
  produce: () => Promise<string>,
  { mode }: { mode?: number } = {},
): Promise<void> {
  return explained(file, async () => {
    const target = await targetOf(file);
    const lost = new AbortController();
    const release = await lockWhenFree(target, (error) => lost.abort(error));
    try {
      await replace(target, await produce(), { mode, signal: lost.signal });
    } finally {
      if (!lost.signal.aborted) await release();
    }
  });
}

/** The real path to write, with its folder made. */
async function targetOf(file: string): Promise<string> {
  const target = await followLinks(file);
  const stats = await stat(target).catch(() => undefined);
  if (stats?.isFile() === false || file.endsWith('/')) {
    throw new McpwardError(`Could not write ${file}: it is not a regular file.`, {
      remedy: 'Choose another path.',
    });
  }
  await mkdir(dirname(target), { recursive: true });
  return target;
}

async function replace(
  target: string,
  text: string,
  { mode, signal }: { mode?: number; signal?: AbortSignal } = {},
): Promise<void> {
  // Node ignores this signal, so that the write fails instead. The libraries' exit hooks would die of it.
  if (!process.listeners('SIGXFSZ').includes(ignore)) process.on('SIGXFSZ', ignore);
  const { default: writeFileAtomic } = await import('write-file-atomic');
  // The library writes once and does not count the bytes, so on a full disk it would put a part in place.
  await writeFileAtomic(target, '', {
    mode,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- It awaits the hook, though its types do not say so.
    tmpfileCreated: (draft) => writeFile(draft, text, { signal }),
  });
}

/** The library's own retries would also wait out errors that never pass, such as a read-only folder. */
async function lockWhenFree(
  target: string,
  onCompromised: (error: Error) => void,
): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  const deadline = performance.now() + giveUpAfterMs;
  while (performance.now() < deadline) {
    try {
      return await lock(target, { realpath: false, update: 1000, onCompromised });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw error;
      await sleep(Math.random() * 100);
    }
  }
  throw new McpwardError(`Another process is still writing ${target}.`, {
    remedy: `Wait for it to end. If there is none, delete ${target}.lock.`,
  });
}

async function explained(file: string, write: () => Promise<void>): Promise<void> {
  try {
    await write();
  } catch (cause) {
    if (codeOf(cause) === undefined) throw cause;
    throw new McpwardError(`Could not write ${file}: ${messageOf(cause)}.`, {
      location: { file },
      remedy: 'The file is as it was. Check that its folder is writable and the disk is not full.',
      cause,
    });
  }
}

function ignore(): void {
  // Listening is all that it takes.
}
