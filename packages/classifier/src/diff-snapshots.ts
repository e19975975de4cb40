import { serverSubject, type Change, type Snapshot } from '@mcpward/model';
import { diffSides } from './diff-contracts';
import type { Pair } from './difference';
import { identityChanges } from './identity-changes';
import { about } from './lists';
import { makeComparable, type Comparable } from './partial';
import { diffSchemas } from './schema/diff-schemas';
import { roles } from './schema/roles';

/**
 * Every change between two snapshots of a server: to its identity, its contract and its inferred
 * result shapes. A part that either never recorded shows no change.
 */
export function diffSnapshots(before: Snapshot, after: Snapshot): Change[] {
  return diffComparable(makeComparable(before, after));
}

/** The same for snapshots that have been made comparable. The changes that this gave are among them. */
export function diffComparable({ before, after, changes, isPartial }: Comparable): Change[] {
  const placeOf = ({ subject, pointer }: Change): string =>
    JSON.stringify([subject.kind, subject.name, pointer]);
  const known = new Set(changes.map(placeOf));
  return [
    ...identityChanges(
      before.identity,
      after.identity,
      serverSubject(after.contract),
      after.inspections,
    ),
    ...changes,
    ...diffSides({ before: before.contract, after: after.contract }, isPartial).filter(
      (change) => !known.has(placeOf(change)),
    ),
    ...shapeChanges({ before, after }),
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
