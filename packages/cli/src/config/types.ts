import type { FromSchema } from 'json-schema-to-ts';
import type { configSchema } from './schema';

/** `mcpward.yaml` as written, once it has passed its schema. No variable is expanded yet. */
export type Config = FromSchema<
  Omit<typeof configSchema, 'patternProperties'>,
  { parseIfThenElseKeywords: true }
>;

export type ServerSettings = NonNullable<Config['server']>;

/** Settings that a server takes from the top level unless it has its own. */
export type SharedSettings = Pick<Config, keyof Config & keyof ServerSettings>;

export type DriftSettings = Extract<NonNullable<Config['checks']>['drift'], object>;
export type { LaunchSettings } from '@mcpward/clients';

export function driftSettings({ checks }: SharedSettings): DriftSettings {
  return typeof checks?.drift === 'object' ? checks.drift : {};
}
