import { createReadStream, readFileSync, statSync } from 'node:fs';
import { McpwardError, messageOf } from '@mcpward/model';
import { codeOf, limits } from '@mcpward/model/internal';

export const sizeLimit = `the limit of ${limits.bytes / 2 ** 20} MiB`;

/** The text of a UTF-8 file or pipe, without its byte order mark. */
export async function readText(file: string): Promise<string> {
  const text = await readTextIfPresent(file);
  if (text !== undefined) return text;
  throw new McpwardError(`${file} does not exist.`, {
    location: { file },
    remedy: 'Check the path.',
  });
}

export async function readTextIfPresent(file: string): Promise<string | undefined> {
  const bytes = await readBytesIfPresent(file);
  return bytes && decodeText(bytes, file);
}

export function readBytesIfPresent(file: string): Promise<Buffer | undefined> {
  return ifPresent(file, async () => {
    const stats = statSync(file);
    checkSize(stats.size, file);
    if (stats.isFile()) return readFileSync(file);
    const chunks: Buffer[] = [];
    await readChunks(file, (chunk) => void chunks.push(chunk));
    return Buffer.concat(chunks);
  });
}

/** Hands a file or pipe over a piece at a time. Gives false if there is no such file. */
export async function readChunks(
  file: string,
  take: (chunk: Buffer) => Promise<void> | void,
): Promise<boolean> {
  const isRead = await ifPresent(file, async () => {
    let size = 0;
    const stream: AsyncIterable<Buffer> = createReadStream(file, { highWaterMark: 2 ** 18 });
    for await (const chunk of stream) {
      checkSize((size += chunk.length), file);
      await take(chunk);
    }
    return true;
  });
  return isRead ?? false;
}

async function ifPresent<Value>(
  file: string,
  read: () => Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await read();
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') return undefined;
    if (cause instanceof McpwardError) throw cause;
    const reason = codeOf(cause) === 'EISDIR' ? 'it is a folder' : messageOf(cause);
    throw new McpwardError(`Could not read ${file}: ${reason}.`, {
      location: { file },
      remedy: 'Check that the path names a file that you may read.',
      cause,
    });
  }
}

function checkSize(size: number, file: string): void {
  if (size <= limits.bytes) return;
  throw new McpwardError(`${file} is larger than ${sizeLimit}.`, {
    location: { file },
    remedy: 'Check that it is the right file, or split it by server.',
  });
}

/** UTF-8 text without its byte order mark. With `mayBeCut`, part of a character at the end is left off. */
export function decodeText(bytes: Uint8Array, file: string, { mayBeCut = false } = {}): string {
  checkSize(bytes.length, file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: mayBeCut });
  } catch (cause) {
    throw new McpwardError(`${file} is not UTF-8 text.`, {
      location: { file },
      remedy: 'Save it with the UTF-8 encoding. In Windows PowerShell, `>` writes UTF-16.',
      cause,
    });
  }
}
