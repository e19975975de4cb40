import { captureIdentity, collectLaunch } from '@mcpward/artifact';
import { maskVolatile } from '@mcpward/canonicalize/internal';
import { childEnvironment } from '@mcpward/client-probe/internal';
import type { Facts, Snapshot } from '@mcpward/model';
import { driftSettings } from '../config/types';
import type { Launch } from '../servers/launch';
import type { Server } from '../servers/server';
import type { LiveServer } from '../servers/visit';

export type CodeFacts = Pick<Facts, 'identity' | 'launch'>;

export interface Collected {
  /** What a lockfile would hold for the server now. */
  snapshot: Snapshot;
  /** The shapes to pin: the snapshot's, with detail that is no change, such as the items of a list that was empty. */
  refinedShapes?: Snapshot['outputShapes'];
  facts: CodeFacts;
}

/** What cannot be determined is recorded on the way. */
export async function collect(live: LiveServer, pinned?: Snapshot): Promise<Collected> {
  const { server, launch, masked } = live;
  const facts = await collectCodeFacts(server, launch);
  const snapshot = {
    contract: maskVolatile(masked.stored, server.settings.volatile),
    maskedValues: masked.values,
    identity: facts.identity,
  };
  if (!samplesShapes(server)) return { snapshot, facts };
  const { sampleShapes } = await import('./shapes');
  const { outputShapes, refinedShapes } = await sampleShapes(live, pinned);
  return { snapshot: { ...snapshot, outputShapes }, refinedShapes, facts };
}

/** Whether collecting needs the server to be still running. */
export function samplesShapes({ settings }: Server): boolean {
  return driftSettings(settings).output?.enabled === true;
}

export async function collectCodeFacts(
  server: Server,
  { target, secrets }: Launch,
): Promise<CodeFacts> {
  const captured = await captureIdentity({
    target,
    urlAsWritten: server.settings.url,
    argsAsWritten: server.settings.args,
    env: 'command' in target ? childEnvironment(target) : {},
    pin: server.expand(server.settings.pin),
    root: server.root,
  });
  // A variable may well name the package or its version, so only credentials are masked.
  const identity = secrets.maskCredentials(captured);
  return { identity, launch: await collectLaunch(target, identity) };
}
