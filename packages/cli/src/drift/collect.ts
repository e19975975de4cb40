import { maskVolatile } from '@mcpward/canonicalize/internal';
import type { Snapshot } from '@mcpward/model';
import { driftSettings } from '../config/types';
import type { ServerCode } from '../servers/admit';
import type { LiveServer } from '../servers/visit';

export interface Collected {
  /** What a lockfile would hold for the server now. */
  snapshot: Snapshot;
  /** The shapes to pin: the snapshot's, with detail that is no change, such as the items of a list that was empty. */
  refinedShapes?: Snapshot['outputShapes'];
  facts: ServerCode['facts'];
}

/** What cannot be determined is recorded on the way. */
export async function collect(live: LiveServer, pinned?: Snapshot): Promise<Collected> {
  const { server, masked } = live;
  const { facts, inspections } = live.code;
  const snapshot = {
    contract: maskVolatile(masked.stored, server.settings.volatile),
    maskedValues: masked.values,
    identity: facts.identity,
    inspections,
  };
  if (!driftSettings(server.settings).output?.enabled) return { snapshot, facts };
  const { sampleShapes } = await import('./shapes');
  const { outputShapes, refinedShapes } = await sampleShapes(live, pinned);
  return { snapshot: { ...snapshot, outputShapes }, refinedShapes, facts };
}
