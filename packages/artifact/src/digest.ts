import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';

const filesAtOnce = 8;

export function digestText(text: string): string {
  return `sha256:${createHash('sha256').update(text).digest('hex')}`;
}

/** The SHA-256 of each file, by path. Memory and open files stay bounded. */
export async function digestFiles(files: Iterable<string>): Promise<Map<string, string>> {
  const digests = new Map<string, string>();
  const queue = [...files].values();
  const work = async (): Promise<void> => {
    const buffer = Buffer.allocUnsafe(2 ** 18);
    for (const file of queue) digests.set(file, await digestFile(file, buffer));
  };
  await Promise.all(Array.from({ length: filesAtOnce }, work));
  return digests;
}

async function digestFile(file: string, buffer: Buffer): Promise<string> {
  const hash = createHash('sha256');
  const handle = await open(file);
  try {
    for (;;) {
      const { bytesRead } = await handle.read(buffer);
      if (bytesRead === 0) return `sha256:${hash.digest('hex')}`;
      hash.update(buffer.subarray(0, bytesRead));
    }
  } finally {
    await handle.close();
  }
}
