import { groupBy } from '@mcpward/model';
import { diffArrays } from 'diff';
import type { Step } from './steps';

interface Sides {
  before: Step[];
  after: Step[];
}

export interface Alignment {
  gone: Step[];
  added: Step[];
  /** The same call, at another point. */
  moved: [Step, Step][];
  /** The same tool, with other arguments. */
  changed: [Step, Step][];
}

/** Sorts the calls in which two recordings differ by how they differ, for each tool. */
export function align(before: Step[], after: Step[]): Alignment[] {
  // The two versions of one server may have been recorded under different names.
  const byServer = [before, after].some((steps) =>
    steps.some(({ server }) => server !== steps[0]?.server),
  );
  const targetOf = ({ server, tool }: Step): string => JSON.stringify([byServer && server, tool]);
  const isSame = (a: Step, b: Step | undefined): boolean =>
    a.tool === b?.tool && a.shape === b.shape && (!byServer || a.server === b.server);

  const unaligned = withoutCommonSteps(before, after, isSame);
  const [were, are] = [groupBy(unaligned.before, targetOf), groupBy(unaligned.after, targetOf)];
  return [...new Set([...were.keys(), ...are.keys()])].map((target) => {
    const moved = pairByShape(were.get(target) ?? [], are.get(target) ?? []);
    const count = Math.min(moved.before.length, moved.after.length);
    return {
      gone: moved.before.slice(count),
      added: moved.after.slice(count),
      moved: moved.pairs,
      changed: moved.before.flatMap((was, index): [Step, Step][] => {
        const now = moved.after[index];
        return now ? [[was, now]] : [];
      }),
    };
  });
}

function withoutCommonSteps(
  before: Step[],
  after: Step[],
  isSame: (a: Step, b: Step | undefined) => boolean,
): Sides {
  const parts = diffArrays(before, after, { comparator: isSame, maxEditLength: 2000 });
  if (parts) {
    return {
      before: parts.flatMap(({ removed, value }) => (removed ? value : [])),
      after: parts.flatMap(({ added, value }) => (added ? value : [])),
    };
  }
  // Aligning recordings that have so little in common would take quadratic time.
  return {
    before: before.filter((step, index) => !isSame(step, after[index])),
    after: after.filter((step, index) => !isSame(step, before[index])),
  };
}

/** Pairs the steps of one shape, first with first, and gives the rest back. */
function pairByShape(before: Step[], after: Step[]): Sides & { pairs: [Step, Step][] } {
  const waiting = groupBy(before.toReversed(), ({ shape }) => shape);
  const pairs: [Step, Step][] = [];
  const single = after.filter((step) => {
    const partner = waiting.get(step.shape)?.pop();
    if (partner) pairs.push([partner, step]);
    return !partner;
  });
  const left = [...waiting.values()].flat().sort((a, b) => a.number - b.number);
  return { pairs, before: left, after: single };
}
