import { digestContract } from '@mcpward/canonicalize';
import { sameContract } from '@mcpward/canonicalize/internal';
import { makeComparable, type Comparable } from '@mcpward/classifier/partial';
import { stableJson, type Snapshot } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { serverOfPin } from '../client-pins';
import type { Comparison } from '../dependency';
import { lockRule } from '../own-rules';
import type { Settings } from '../settings';
import { describeSize } from './describe-size';
import { extentOf } from './extent';
import { unknownTools } from './unknown-tools';

export async function compareServer(
  name: string,
  { pinned, live, restated = pinned }: { pinned: Snapshot; live: Snapshot; restated?: Snapshot },
  { volatile = [], ...access }: Settings,
): Promise<Comparison> {
  const sides = makeComparable(restated, live, { volatile });
  const { contract } = sides.before;
  // The classifier is heavy, and most runs have nothing for it to do.
  const { findings: changes, isInNewText } = isPlainlyUnchanged(sides)
    ? { findings: [], isInNewText: undefined }
    : await (await import('./classify')).classify(name, sides);
  const unchanged = createFinding('pass', lockRule, name, {
    message: `No drift in ${describeSize(contract)}.`,
  });
  return {
    findings: [
      ...(changes.length > 0 ? changes : [unchanged]),
      ...sides.skipped.map((skip) => createFinding('skip', lockRule, name, skip)),
      // Another kind of client may be offered fewer tools.
      ...(serverOfPin(name) === name ? unknownTools(name, live.contract, access) : []),
    ],
    pinned: { contract },
    // Volatile text is not compared, nor is a listing that was never pinned, but rules still read them.
    isSame: changes.length === 0 && volatile.length === 0 && !live.plainContract,
    isInNewText,
    outline: () => ({
      kind: 'server',
      before: extentOf(sides.before),
      after: extentOf(sides.after),
    }),
    // Concrete resources come and go between a review and its acceptance.
    fingerprint: () => [
      fingerprintOf(pinned),
      fingerprintOf({
        contract: { ...(live.plainContract ? live : sides.after).contract, resources: [] },
        identity: live.identity,
      }),
    ],
  };
}

export function fingerprintOf({ contract, identity = {}, ...rest }: Snapshot): unknown {
  return [digestContract(contract), identity, rest];
}

function isPlainlyUnchanged({ before, after, changes }: Comparable): boolean {
  const rest = ({ identity = {}, outputShapes = [] }: Snapshot): string =>
    stableJson([identity, outputShapes]);
  return (
    changes.length === 0 &&
    rest(before) === rest(after) &&
    sameContract(before.contract, after.contract)
  );
}
