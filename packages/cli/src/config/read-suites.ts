import { Secrets } from '@mcpward/secrets';
import { readSuites as readListed, type LocatedSuite } from '@mcpward/suites/internal';
import type { Server } from '../servers/server';
import { schemaError } from './schema-error';
import { validateConfig } from './validate.generated.js';

export { filesMatching } from '@mcpward/suites/internal';

/** A server's suites, validated as a config's are, with variables expanded. */
export async function readSuites({ settings, suitesAt, expand }: Server): Promise<LocatedSuite[]> {
  if (!suitesAt) return [];
  const entries = (settings.suites ?? []).map((entry) =>
    typeof entry === 'string' ? expand(entry, new Secrets()) : entry,
  );
  const suites = await readListed(entries, suitesAt, (listed, source, pathOf) => {
    if (validateConfig({ suites: listed })) return;
    throw schemaError(validateConfig.errors ?? [], source, 2 - pathOf(0).length);
  });
  return expand(suites);
}
