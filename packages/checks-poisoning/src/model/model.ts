// A linear model with several heads. A feature is a name, or a pair of names.
import type { Sentence } from '../language/sentence';

export type Add = (first: string, second?: string) => void;

/** Gives each feature of one sentence to `add`. */
export type Features = (add: Add) => void;

export interface Candidate {
  sentence: Sentence;
  features: Features;
}

/** The scores above which a sentence is a warning, and an error. */
export interface Thresholds {
  warning: number;
  error: number;
}

/** What `npm run fit` writes. Weights are in hundredths. */
export interface Fitted {
  thresholds: Record<string, Thresholds>;
  biases: Record<string, number>;
  /** By head and feature. Those of the head `all` count for every other. */
  weights: Record<string, Record<string, number>>;
}

export interface Score {
  /** The log of the odds that some head applies. */
  score: number;
  /** The likeliest head, and its share of those odds. */
  head: string;
  share: number;
}

export const sharedHead = 'all';

/** How fast a feature is learned. A frame says much; pairs of cues are many, and repeat each other. */
export function valueOf(feature: string): number {
  if (feature.startsWith('*')) return 3;
  const isPair = feature.includes(' ');
  if (/^[@#=]/.test(feature)) return isPair ? 0.45 : 1;
  return isPair ? 1.2 : 1.8;
}

/** Keeps a long sentence from outscoring a short one by its length alone. */
export function scaleOf(featureCount: number): number {
  return 2.3 / Math.cbrt(featureCount + 15);
}

export function featureName(first: string, second?: string): string {
  return second === undefined ? first : `${first} ${second}`;
}

/** Those of one name: alone, for each head, and before each other name. Pairs tell no head. */
interface Weights {
  shared: number;
  heads: { head: number; weight: number }[];
  pairs: Map<string, number>;
}

export class Model {
  readonly #heads: readonly string[];
  /** By first name and second name, so that no string is built to look one up. */
  readonly #weights = new Map<string, Weights>();

  constructor(readonly fitted: Fitted) {
    this.#heads = Object.keys(fitted.biases);
    for (const [head, weights] of Object.entries(fitted.weights)) {
      for (const [feature, hundredths] of Object.entries(weights)) {
        const [first = '', second] = feature.split(' ');
        const own = this.#weights.get(first) ?? {
          shared: 0,
          heads: [],
          pairs: new Map<string, number>(),
        };
        this.#weights.set(first, own);
        const weight = (hundredths / 100) * valueOf(feature);
        if (second !== undefined) own.pairs.set(second, weight);
        else if (head === sharedHead) own.shared = weight;
        else own.heads.push({ head: this.#heads.indexOf(head), weight });
      }
    }
  }

  score(features: Features): Score {
    const sums = new Float64Array(this.#heads.length);
    let [shared, count] = [0, 0];
    features((first, second) => {
      count++;
      const weights = this.#weights.get(first);
      if (!weights) return;
      if (second !== undefined) shared += weights.pairs.get(second) ?? 0;
      else {
        shared += weights.shared;
        for (const { head, weight } of weights.heads) sums[head] = (sums[head] ?? 0) + weight;
      }
    });
    const scale = scaleOf(count);
    const odds = this.#heads.map((head, index) =>
      Math.exp((this.fitted.biases[head] ?? 0) / 100 + scale * (sums[index] ?? 0)),
    );
    const [best, total] = [Math.max(...odds), odds.reduce((sum, each) => sum + each)];
    return {
      score: scale * shared + Math.log(total),
      head: this.#heads[odds.indexOf(best)] ?? '',
      share: best / total,
    };
  }

  /** A logistic curve through both thresholds: 0.5 at that of a warning, and 0.9 at an error's. */
  confidence({ score }: Score, audience: string): number {
    const { warning = NaN, error = NaN } = this.fitted.thresholds[audience] ?? {};
    return 1 / (1 + 9 ** ((warning - score) / (error - warning)));
  }
}
