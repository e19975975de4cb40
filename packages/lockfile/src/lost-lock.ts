import { existsSync, lstatSync } from 'node:fs';
import { wasTracked } from '@mcpward/files';
import { McpwardError } from '@mcpward/model';

/** Only a project that never had a lockfile may run without one. */
export async function refuseLostLock(file: string): Promise<void> {
  if (existsSync(file)) return;
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new McpwardError('The lockfile is a link to a file that does not exist.', {
      location: { file },
      remedy: 'Restore the file, or correct the link.',
    });
  }
  if (await wasTracked(file)) {
    throw new McpwardError('The lockfile was tracked by git, and is gone.', {
      location: { file },
      remedy:
        'Restore it, or give its new path as `checks.drift.baseline`. To do without one, set `checks.drift: false`.',
    });
  }
}

export function requireLock(file: string): void {
  if (!existsSync(file)) throw noLockError(file);
}

export function noLockError(file: string): McpwardError {
  return new McpwardError('There is no lockfile to compare with.', {
    location: { file },
    remedy:
      'Check the path, or run `mcpward baseline` to pin the servers, and commit the file that it writes.',
  });
}
