import { Secrets } from '@mcpward/secrets';
import { readSuites as readListed, type LocatedSuite } from '@mcpward/suites/internal';
import type { Server } from '../servers/server';
import { validateConfig } from './validate.generated.js';

export { filesMatching } from '@mcpward/suites/internal';

/** A server's suites, validated as a config's are, with variables expanded. */
export async function readSuites({ settings, suitesAt, expand }: Server): Promise<LocatedSuite[]> {
  if (!suitesAt) return [];
  const entries = (settings.suites ?? []).map((entry) =>
    typeof entry === 'string' ? expand(entry, new Secrets()) : entry,
  );
  return expand(await readListed(entries, suitesAt, validateConfig));
}
