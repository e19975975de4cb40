import { resolve } from 'node:path';
import type { Dependency } from '@mcpward/gate/internal';
import type { Rule } from '@mcpward/model';
import { collectOnce } from '@mcpward/model/internal';
import type { Server } from '../servers/server';

/** The fact `recordedCalls`, for a server that lists recordings. */
export function recordedCallsOf({ name, settings, root, expand }: Server): Dependency['facts'] {
  if (!settings.calls?.length) return {};
  const files = expand(settings.calls).map((file) => resolve(root, file));
  return {
    recordedCalls: collectOnce(async () =>
      (await import('@mcpward/suites')).collectRecordedCalls(name, files),
    ),
  };
}

/** The rules that read that fact, if any of these servers has it. */
export async function recordedCallRules(servers: readonly Server[]): Promise<readonly Rule[]> {
  if (!servers.some(({ settings }) => settings.calls?.length)) return [];
  return (await import('@mcpward/suites')).suitesPlugin.rules;
}
