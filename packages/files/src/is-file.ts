import { statSync } from 'node:fs';

/** Whether a path leads to a regular file. A pipe is none, and neither is text that no path can be. */
export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
