import { captureIdentity, collectLaunch, identityPlugin } from '@mcpward/artifact';
import { maskVolatile } from '@mcpward/canonicalize/internal';
import { childEnvironment } from '@mcpward/client-probe/internal';
import type { Identity, Snapshot } from '@mcpward/model';
import { driftSettings } from '../config/types';
import type { Project } from '../project';
import { runRules } from '../rules/run-rules';
import type { Launch } from '../servers/launch';
import type { Server } from '../servers/server';
import type { LiveServer } from '../servers/visit';

export interface LiveSnapshot extends Snapshot {
  /** The shapes to pin: `outputShapes` with detail that is no change, such as the items of a list that was empty. */
  refinedShapes?: Snapshot['outputShapes'];
}

/** What a lockfile would hold for this server now. What cannot be determined is recorded on the way. */
export async function takeSnapshot(
  project: Project,
  live: LiveServer,
  pinned?: Snapshot,
): Promise<LiveSnapshot> {
  const { server, launch, contract, masked } = live;
  const identity = await identityOf(server, launch);
  const facts = { contract, identity, launch: await collectLaunch(launch.target, identity) };
  live.record(await runRules(project, server, identityPlugin.rules, facts));

  const snapshot = {
    contract: maskVolatile(masked.stored, server.settings.volatile),
    maskedValues: masked.values,
    identity,
  };
  if (!samplesShapes(server)) return snapshot;
  const { sampleShapes } = await import('./shapes');
  return { ...snapshot, ...(await sampleShapes(live, pinned)) };
}

/** Whether a snapshot needs the server to be still running. */
export function samplesShapes({ settings }: Server): boolean {
  return driftSettings(settings).output?.enabled === true;
}

export async function identityOf(server: Server, { target, secrets }: Launch): Promise<Identity> {
  const identity = await captureIdentity({
    target,
    urlAsWritten: server.settings.url,
    argsAsWritten: server.settings.args,
    env: 'command' in target ? childEnvironment(target) : {},
    pin: server.expand(server.settings.pin),
    root: server.root,
  });
  // A variable may well name the package or its version, so only credentials are masked.
  return secrets.maskCredentials(identity);
}
