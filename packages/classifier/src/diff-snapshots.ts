import { serverSubject, type Change, type Snapshot } from '@mcpward/model';
import { comparableContracts } from './comparable-contract';
import { diffContracts } from './diff-contracts';
import { both, type Pair } from './difference';
import { hashedDescriptionChanges } from './hashed-descriptions';
import { identityChanges } from './identity-changes';
import { about } from './lists';
import { diffSchemas } from './schema/diff-schemas';
import { roles } from './schema/roles';

/**
 * Every change between two snapshots of a server: to its identity, its contract and its inferred
 * result shapes. A part that either never recorded shows no change.
 */
export function diffSnapshots(before: Snapshot, after: Snapshot): Change[] {
  const snapshots = { before, after };
  const contracts = comparableContracts(snapshots);
  const identities = both(snapshots, ({ identity, unrecorded }) =>
    unrecorded?.includes('identity') ? undefined : identity,
  );
  const hashed = hashedDescriptionChanges(snapshots);
  const isShownAsAdded = ({ subject, pointer }: Change): boolean =>
    subject.kind === 'tool' && pointer === '/description' && hashed.has(subject.name);
  return [
    ...identityChanges(identities.before, identities.after, serverSubject(after.contract)),
    ...hashed.values(),
    ...diffContracts(contracts.before, contracts.after).filter((change) => !isShownAsAdded(change)),
    ...shapeChanges(snapshots),
  ];
}

/** A tool that was not called this time has no shape, which is no change. */
function shapeChanges({ before, after }: Pair<Snapshot>): Change[] {
  const pinned = new Map(before.outputShapes?.map(({ tool, schema }) => [tool, schema]));
  return (after.outputShapes ?? []).flatMap(({ tool, schema }) =>
    pinned.has(tool)
      ? about(
          { kind: 'tool', name: tool },
          diffSchemas({ before: pinned.get(tool), after: schema }, roles.shape),
        )
      : [],
  );
}
