import type { JsonObject } from '@mcpward/model';
import { lockfileVersion, type Lockfile } from '../lockfile';
import { described, mapOf, oneOf, optional, record, text, unlessEmpty, type Codec } from './codec';
import { extension } from './extension';
import { server } from './server';

/** Each entry has a digest of its own, so one can be read while another is damaged. */
function sectionOf<Value>(codec: Codec<Value>): Codec<ReadonlyMap<string, Value>> {
  return { ...mapOf(codec), read: (stored) => new Map(stored.readEach(codec.read)) };
}

const version1 = {
  $schema: optional(text),
  lockfileVersion: oneOf<number>([1, lockfileVersion]),
  servers: described('By name in the config.', sectionOf(server)),
};

/** The whole file, in the version that is written. */
export const layout = record<Lockfile & { lockfileVersion: number }>({
  ...version1,
  extensions: described(
    'By name in the config. From version 2.',
    unlessEmpty(sectionOf(extension)),
  ),
});

export const version1Members = Object.keys(version1);

/** `npm run generate` writes this to `schemas/lockfile.schema.json`. */
export const lockfileSchema: JsonObject = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'mcpward lockfile',
  description: 'What is pinned. `mcpward baseline` writes it; an edit by hand breaks its digests.',
  ...layout.schema,
};
