import { masker, maskVolatile } from '@mcpward/canonicalize/internal';
import type { Change, Contract, Snapshot } from '@mcpward/model';
import { withMatchingBytes } from '@mcpward/model/internal';
import { both, type Pair } from '../difference';
import { fillIn } from './fill-in';
import { lacksPartsOfTools, skippedParts, skippedValues, type Skip } from './gaps';
import { hashedDescriptionChanges } from './hashed-descriptions';
import { withListedFiles } from './listed-files';
import { maskedLike, withLiveValues } from './masked-values';

export interface ComparableOptions {
  /** Patterns of text that changes by itself. Both sides come back with it masked. */
  volatile?: readonly string[];
}

export interface Comparable {
  /** What either side never recorded is the same on both. A description whose hash differs stays absent. */
  before: Snapshot;
  after: Snapshot;
  /** The changes that only a hash shows. `diffComparable` gives them with all the others. */
  changes: Change[];
  skipped: Skip[];
  /** Whether a tool that only one side has may lack parts, with nothing to fill them in from. */
  isPartial: boolean;
  /**
   * What a guard may serve of the pin, which is never unreviewed text. `reviewed` is the pin with what
   * the live side proved of it. Hand it to the next call, so that a description outlasts its change.
   */
  servable: (reviewed?: Contract) => { reviewed: Contract; served: Contract };
}

/** Makes a pin and a later snapshot whole, so that whatever compares them need not know what they lacked. */
export function makeComparable(
  before: Snapshot,
  after: Snapshot,
  { volatile }: ComparableOptions = {},
): Comparable {
  const compared = {
    before: withListedFiles(before.contract, after.contract),
    after: after.plainContract ?? withListedFiles(after.contract, before.contract),
  };
  const masked = both(compared, (contract) => maskVolatile(contract, volatile));
  const alike = {
    before: { ...before, contract: maskedLike(masked.after, masked.before, volatile) },
    after: { ...after, contract: maskedLike(masked.before, masked.after, volatile) },
  };
  return {
    ...makeWhole(alike),
    changes: hashedDescriptionChanges(alike),
    skipped: [
      ...skippedParts(alike),
      ...(alike.after.contract === masked.after ? [] : [skippedValues]),
    ],
    isPartial: [before, after].some(lacksPartsOfTools),
    servable: (earlier = before.contract) => {
      // A hash may be of the text as it was sent, or as it was masked.
      const reviewed = [after.contract, masked.after].reduce(
        (contract, live) => withWhatMatches({ ...before, contract }, live),
        earlier,
      );
      const served = withLiveValues(reviewed, after.contract, volatile);
      return { reviewed, served: withMatchingBytes(served, after.contract, masker(volatile)) };
    },
  };
}

function makeWhole(snapshots: Pair<Snapshot>): Pair<Snapshot> {
  const before = fillIn(snapshots.before, snapshots.after.contract);
  // From the filled one, or two sides that lack the same part would only swap what they have of it.
  const contracts = { before, after: fillIn(snapshots.after, before) };
  const hasIdentity = Object.values(snapshots).every(
    ({ unrecorded }) => !unrecorded?.includes('identity'),
  );
  return both(
    snapshots,
    ({ hashedDescriptions, unrecorded, plainContract, identity, ...rest }, version) => ({
      ...rest,
      ...(hasIdentity && identity && { identity }),
      contract: contracts[version],
    }),
  );
}

/** A hash or a rounded number vouches for what matches it. Nothing vouches for a part that was never recorded. */
function withWhatMatches(pin: Snapshot, live: Contract): Contract {
  const unrecorded = pin.unrecorded?.filter((part) => part === 'exactNumbers');
  return fillIn({ ...pin, unrecorded }, live);
}
