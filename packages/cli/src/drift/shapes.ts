import type { Finding, Snapshot } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { inferOutputShapes } from '@mcpward/suites/internal';
import { driftSettings } from '../config/types';
import { callGate } from '../rules/callable';
import { shapeRule } from '../rules/own-rules';
import type { LiveServer } from '../servers/visit';

/** Infers result shapes from real calls, and records the tools that gave none. */
export async function sampleShapes(
  live: LiveServer,
  pinned?: Snapshot,
): Promise<Record<'outputShapes' | 'refinedShapes', Snapshot['outputShapes']>> {
  const { server, connection, contract } = live;
  live.showActivity('sampling results');
  const { shapes, refined, skipped, failed } = await inferOutputShapes({
    connection,
    contract,
    options: server.expand(driftSettings(server.settings).output ?? {}),
    whyNotCallable: await callGate(contract, pinned?.contract),
    pinned: pinned?.outputShapes ?? [],
  });
  const pinnedTools = new Set(pinned?.outputShapes?.map(({ tool }) => tool));
  const unpinned = pinned ? shapes.filter(({ tool }) => !pinnedTools.has(tool)) : [];
  const about = (kind: 'skip' | 'error', tool: string, message: string): Finding =>
    createFinding(kind, shapeRule, server.name, { subject: { kind: 'tool', name: tool }, message });
  live.record([
    ...failed.map(({ tool, reason }) =>
      about('error', tool, `No result shape could be inferred: ${reason}`),
    ),
    ...skipped.map(({ tool, reason }) =>
      about('skip', tool, `Result shape not sampled: ${reason}.`),
    ),
    ...unpinned.map(({ tool }) =>
      about('skip', tool, 'There is no pinned result shape to compare with.'),
    ),
  ]);
  return live.launch.secrets.maskCredentials({ outputShapes: shapes, refinedShapes: refined });
}
