import { resolve } from 'node:path';
import type { JsonObject } from '@mcpward/model';
import type { Server } from '../servers/server';

/** The options of the `calls/` rules. */
export function callsOptions({ settings, root, expand }: Server): JsonObject {
  return { files: expand(settings.calls ?? []).map((file) => resolve(root, file)) };
}
