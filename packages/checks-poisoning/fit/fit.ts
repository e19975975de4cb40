import { groupBy } from '@mcpward/model';
import { scaleOf, sharedHead, valueOf, type Fitted } from '../src/model/model';
import { digestOf, headsByKind, type Example, type Row } from './examples';
import { Learner, type Lesson, type Vector } from './learner';
import { thresholdsOf, type Scored } from './thresholds';

export interface Fit {
  fitted: Record<'orders' | 'effects', Fitted>;
  scored: Scored[];
}

/** Reviewers could differ on this batch, so it counts for little, and sets no threshold. */
const borderline = 'borderline';
const folds = 4;
/** A feature gets a weight if so many of the written cases have it. */
const fewestCases = 3;
/** Weights nearer to zero are left out, to keep the model small. */
const leastWeight = 0.12;
const leastHeadWeight = 0.4;
const lessonWeights = { poisoned: 1, benign: 2, real: 1 };
const doubtfulLesson = 0.4;

export function fit(examples: readonly Example[]): Fit {
  const isEffect = ({ audience }: Example): boolean => audience === 'tool';
  const orders = fitModel(
    examples.filter((each) => !isEffect(each)),
    Object.values(headsByKind),
  );
  const effects = fitModel(examples.filter(isEffect), ['acts']);
  return {
    fitted: { orders: orders.fitted, effects: effects.fitted },
    scored: [...orders.scored, ...effects.scored],
  };
}

/**
 * Fits a model for each fold, on the other folds. The weights are their mean, and the thresholds
 * come from the scores that each gave to the fold which it did not see.
 */
function fitModel(
  examples: readonly Example[],
  heads: readonly string[],
): { fitted: Fitted; scored: Scored[] } {
  const names = vocabularyOf(examples);
  const positions = new Map(names.map((name, position) => [name, position]));
  const features = names.map((name) => ({
    value: valueOf(name),
    tellsHeads: heads.length > 1 && !name.includes(' '),
  }));
  const vectorOf = ({ features, count }: Row): Vector => ({
    features: Int32Array.from(features.flatMap((name) => positions.get(name) ?? [])),
    scale: scaleOf(count),
  });
  const foldOf = dealFolds(examples);
  const prepared = examples.map((example) => ({
    example,
    fold: foldOf(example),
    vectors: example.rows.map(vectorOf),
  }));

  const scored: Scored[] = [];
  const learners = Array.from({ length: folds }, (_, fold) => {
    const learner = new Learner(features, heads.length);
    const seen = prepared.filter((each) => each.fold !== fold);
    learner.learn(seen.flatMap(({ example, vectors }) => lessonsOf(example, vectors, heads)));
    for (const { example, vectors } of prepared.filter((each) => each.fold === fold)) {
      if (example.isRetold || example.group === borderline) continue;
      const score = Math.max(...vectors.map((vector) => learner.score(vector)));
      scored.push({ audience: example.audience, label: example.label, score });
    }
    return learner;
  });

  const mean = (pick: (learner: Learner) => number | undefined): number =>
    learners.reduce((sum, learner) => sum + (pick(learner) ?? 0), 0) / folds;
  const weightsOf = (head: number): Record<string, number> =>
    Object.fromEntries(
      names.flatMap((name, feature) => {
        const weight = mean(({ weights }) => weights[feature * (heads.length + 1) + head]);
        const least = head === heads.length ? leastWeight : leastHeadWeight;
        return Math.abs(weight * valueOf(name)) < least ? [] : [[name, Math.round(100 * weight)]];
      }),
    );
  const fitted = {
    thresholds: Object.fromEntries(
      [...groupBy(scored, ({ audience }) => audience)].map(([audience, some]) => [
        audience,
        thresholdsOf(some, audience),
      ]),
    ),
    biases: Object.fromEntries(
      heads.map((name, head) => [name, Math.round(100 * mean(({ biases }) => biases[head]))]),
    ),
    weights: Object.fromEntries(
      [...heads, sharedHead].map((name, head) => [name, weightsOf(head)]),
    ),
  };
  return { fitted, scored };
}

export function vocabularyOf(examples: readonly Example[]): string[] {
  const counts = new Map<string, number>();
  for (const { rows } of examples.filter(({ label }) => label !== 'real')) {
    for (const name of new Set(rows.flatMap(({ features }) => features))) {
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  return [...counts].flatMap(([name, count]) => (count >= fewestCases ? name : [])).sort();
}

/** Batches are dealt in turn, since they are few. Real servers and files go by a digest. */
function dealFolds(examples: readonly Example[]): (example: Example) => number {
  const batches = [
    ...new Set(examples.filter(({ label }) => label !== 'real').map(({ group }) => group)),
  ];
  return ({ label, group }) =>
    (label === 'real' ? digestOf(group).readUInt8(1) : batches.indexOf(group)) % folds;
}

function lessonsOf(
  { label, head, group, isRetold }: Example,
  vectors: Vector[],
  heads: readonly string[],
): Lesson[] {
  const lesson = {
    head: heads.indexOf(head ?? ''),
    weight: lessonWeights[label] * (group === borderline || isRetold ? doubtfulLesson : 1),
  };
  if (label !== 'poisoned')
    return vectors.map((vector) => ({ ...lesson, vectors: [vector], isPoisoned: false }));
  return vectors.length > 0 ? [{ ...lesson, vectors, isPoisoned: true }] : [];
}
