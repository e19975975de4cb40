import { callGate } from '@mcpward/checks-poisoning';
import { samplingFindings } from '@mcpward/gate/internal';
import type { Snapshot } from '@mcpward/model';
import { inferOutputShapes } from '@mcpward/suites/internal';
import { driftSettings } from '../config/types';
import type { LiveServer } from '../servers/visit';

/** Infers result shapes from real calls, and records the tools that gave none. */
export async function sampleShapes(
  live: LiveServer,
  pinned?: Snapshot,
): Promise<Record<'outputShapes' | 'refinedShapes', Snapshot['outputShapes']>> {
  const { server, connection, contract } = live;
  live.showActivity('sampling results');
  const { shapes, refined, ...missed } = await inferOutputShapes({
    connection,
    contract,
    options: server.expand(driftSettings(server.settings).output ?? {}),
    whyNotCallable: await callGate(contract, pinned?.contract),
    pinned: pinned?.outputShapes ?? [],
  });
  live.record(samplingFindings(server.name, { shapes, ...missed }, pinned));
  return live.launch.secrets.maskCredentials({ outputShapes: shapes, refinedShapes: refined });
}
