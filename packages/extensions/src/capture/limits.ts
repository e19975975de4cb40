import { McpwardError } from '@mcpward/model';

const mebibyte = 2 ** 20;

/** Bounds on one extension. */
const limits = {
  entries: { most: 200_000, passed: 'has more than 200,000 files and folders' },
  depth: { most: 64, passed: 'is more than 64 folders deep' },
  nestedLinks: { most: 200, passed: 'has more than 200 links to folders inside linked folders' },
  files: { most: 20_000, passed: 'has more than 20,000 files of extensions' },
  bytes: { most: 512 * mebibyte, passed: 'holds more than 512 MiB' },
  fileBytes: { most: 64 * mebibyte, passed: 'is larger than 64 MiB' },
  textBytes: { most: 8 * mebibyte, passed: 'has more than 8 MiB of text' },
};

export function isPastLimit(limit: keyof typeof limits, amount: number): boolean {
  return amount > limits[limit].most;
}

export function checkLimit(limit: keyof typeof limits, amount: number, file: string): void {
  if (!isPastLimit(limit, amount)) return;
  throw new McpwardError(`${file} ${limits[limit].passed}, which is the limit.`, {
    location: { file },
    remedy: 'Name the plugins or skills that you use, each by its own path.',
  });
}
