import { idOfPackage, type PinnedPackage } from '@mcpward/model/internal';
import { both, otherThan, unionOf, type Pair } from '../difference';

type Trees = Pair<readonly PinnedPackage[]>;

/** For each side, the releases that the other lacks. */
export function unmatched(trees: Trees): Pair<PinnedPackage[]> {
  const ids = both(trees, (tree) => new Set(tree.map(idOfPackage)));
  return both(trees, (tree, side) =>
    tree.filter((each) => !ids[otherThan(side)].has(idOfPackage(each))),
  );
}

/**
 * A project installs only the builds for its own platform. If all else is the same, the same builds
 * are asked for, so those that one side lacks are no change.
 */
export function differsOnlyByPlatform(trees: Trees): boolean {
  const moved = unmatched(trees);
  const names = new Set(moved.before.map(({ name }) => name));
  return (
    Object.values(trees).some((tree) => tree.every(({ integrity }) => !integrity)) &&
    unionOf(moved).every(({ only }) => only !== undefined) &&
    !moved.after.some(({ name }) => names.has(name))
  );
}
