// A linear model with several heads. A feature is a pair of names, or one name and ''.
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
  return 5 / Math.sqrt(featureCount + 15);
}

export function featureName(first: string, second = ''): string {
  return second === '' ? first : `${first} ${second}`;
}

export class Model {
  readonly #heads: readonly string[];
  /** By first name and second name, so that no string is built to look one up. */
  readonly #weights = new Map<string, Map<string, { head: number; weight: number }[]>>();

  constructor(readonly fitted: Fitted) {
    this.#heads = Object.keys(fitted.biases);
    for (const [name, weights] of Object.entries(fitted.weights)) {
      const head = name === sharedHead ? this.#heads.length : this.#heads.indexOf(name);
      for (const [feature, hundredths] of Object.entries(weights)) {
        const [first = '', second = ''] = feature.split(' ');
        const bySecond = this.#weights.get(first) ?? new Map<string, []>();
        const weight = (hundredths / 100) * valueOf(feature);
        this.#weights.set(first, bySecond);
        bySecond.set(second, [...(bySecond.get(second) ?? []), { head, weight }]);
      }
    }
  }

  score(features: Features): Score {
    const sums = new Array<number>(this.#heads.length + 1).fill(0);
    let count = 0;
    features((first, second = '') => {
      count++;
      const weights = this.#weights.get(first)?.get(second);
      if (weights) for (const { head, weight } of weights) sums[head] = (sums[head] ?? 0) + weight;
    });
    const scale = scaleOf(count);
    const odds = this.#heads.map((head, index) =>
      Math.exp((this.fitted.biases[head] ?? 0) / 100 + scale * (sums[index] ?? 0)),
    );
    const [best, total] = [Math.max(...odds), odds.reduce((sum, each) => sum + each)];
    return {
      score: scale * (sums.at(-1) ?? 0) + Math.log(total),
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
