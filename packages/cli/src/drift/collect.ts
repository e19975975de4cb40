import { maskVolatile, sameContract } from '@mcpward/canonicalize/internal';
import { makeComparable } from '@mcpward/classifier/partial';
import { McpwardError, type Contract, type Snapshot } from '@mcpward/model';
import { MaskedContract } from '@mcpward/secrets';
import { driftSettings } from '../config/types';
import type { ServerCode } from '../servers/admit';
import type { LiveServer } from '../servers/visit';

export interface Collected extends Pick<ServerCode, 'formerTree'> {
  /** What a lockfile would hold for the server now. */
  snapshot: Snapshot;
  /** The shapes to pin: the snapshot's, with detail that is no change, such as the items of a list that was empty. */
  refinedShapes?: Snapshot['outputShapes'];
  facts: ServerCode['facts'];
}

/** What cannot be determined is recorded on the way. */
export async function collect(live: LiveServer, pinned?: Snapshot): Promise<Collected> {
  const { server, masked } = live;
  const { facts, inspections, formerTree } = live.code;
  const contract = maskVolatile(masked.stored, server.settings.volatile);
  const snapshot = {
    contract,
    plainContract: pinned && (await plainContractOf(live, contract, pinned)),
    maskedValues: masked.values,
    identity: facts.identity,
    inspections,
  };
  if (!driftSettings(server.settings).output?.enabled) return { snapshot, facts, formerTree };
  const { sampleShapes } = await import('./shapes');
  const { outputShapes, refinedShapes } = await sampleShapes(live, pinned);
  return { snapshot: { ...snapshot, outputShapes }, refinedShapes, facts, formerTree };
}

/**
 * An old pin was made by a client that declared no extension. Before a difference counts as drift, the
 * server is asked again as that client. It gives nothing if that is shown the same, or cannot connect.
 */
async function plainContractOf(
  { server, launch, connection }: LiveServer,
  contract: Contract,
  pinned: Snapshot,
): Promise<Contract | undefined> {
  const { volatile, client: { capabilities = {} } = {} } = server.settings;
  if (!pinned.unrecorded?.includes('extensionListing') || 'extensions' in capabilities) return;
  const { before, after, changes } = makeComparable(pinned, { contract }, { volatile });
  if (changes.length === 0 && sameContract(before.contract, after.contract)) return;
  try {
    const other = await connection.openAnother({ capabilities });
    const sent = await other.capture().finally(() => other.close());
    const plain = maskVolatile(new MaskedContract(sent, launch.secrets).stored, volatile);
    return sameContract(plain, contract) ? undefined : plain;
  } catch (error) {
    if (error instanceof McpwardError) return undefined;
    throw error;
  }
}
