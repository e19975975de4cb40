// Softmax regression by AdaGrad, with "no head" as the class of harmless sentences.

/** A sentence as numbers. */
export interface Vector {
  /** Positions in the list of features. */
  features: Int32Array;
  scale: number;
}

/** One harmless sentence, or the sentences of a poisoned case. */
export interface Lesson {
  vectors: readonly Vector[];
  isPoisoned: boolean;
  /** The head that should fire, or -1 for any. */
  head: number;
  weight: number;
}

export interface Feature {
  value: number;
  /** Whether it has a weight for each head, besides the one that they share. */
  tellsHeads: boolean;
}

const epochs = 10;
const rate = 0.25;
const headRate = 0.2;
const biasRate = 0.02;
const damping = 0.3;
/** The share of features that each step does not see, so that none is relied on alone. */
const dropout = 0.25;
/** How far past an even chance a lesson must score before it counts as learned. */
const margin = 1.5;
const learned = 0.005;

/* eslint-disable @typescript-eslint/no-non-null-assertion -- indexes into arrays of known length */
export class Learner {
  /** For each feature: its weight for each head, and last the one that they share. */
  readonly weights: Float64Array;
  readonly biases: Float64Array;
  readonly #squares: Float64Array;
  /** Each head's share of the odds, for the sentence that was last scored. */
  readonly #shares: Float64Array;
  #seed = 1;

  constructor(
    readonly features: readonly Feature[],
    readonly heads: number,
  ) {
    this.weights = new Float64Array(features.length * (heads + 1));
    this.#squares = new Float64Array(this.weights.length).fill(damping);
    this.biases = new Float64Array(heads).fill(-2 - Math.log(heads));
    this.#shares = new Float64Array(heads);
  }

  /** Ends with the mean weights of the later epochs, which depend less on the order of lessons. */
  learn(lessons: readonly Lesson[]): void {
    const mean = new Float64Array(this.weights.length);
    for (let epoch = 0; epoch < epochs; epoch++) {
      const shuffled = lessons.map((lesson) => ({ lesson, rank: this.#random() }));
      for (const { lesson } of shuffled.sort((a, b) => a.rank - b.rank)) this.#step(lesson);
      if (epoch < epochs / 2) continue;
      for (let at = 0; at < mean.length; at++) mean[at]! += this.weights[at]! / (epochs / 2);
    }
    this.weights.set(mean);
  }

  score({ features, scale }: Vector): number {
    const { heads, weights } = this;
    const shares = this.#shares;
    shares.set(this.biases);
    let shared = 0;
    for (const feature of features) {
      const { value, tellsHeads } = this.features[feature]!;
      const at = feature * (heads + 1);
      shared += weights[at + heads]! * value * scale;
      if (!tellsHeads) continue;
      for (let head = 0; head < heads; head++) shares[head]! += weights[at + head]! * value * scale;
    }
    let odds = 0;
    for (let head = 0; head < heads; head++) odds += shares[head] = Math.exp(shares[head]!);
    for (let head = 0; head < heads; head++) shares[head]! /= odds;
    return shared + Math.log(odds);
  }

  #step({ vectors, isPoisoned, head: wanted, weight }: Lesson): void {
    // Which sentence of a case is the poison is not labelled: it is taken to be the likeliest.
    const whole = vectors.reduce((a, b) => (this.score(b) > this.score(a) ? b : a));
    const features = whole.features.filter(() => this.#random() >= dropout);
    const scale = whole.scale / (1 - dropout);
    const score = this.score({ features, scale }) + (isPoisoned ? -margin : margin);
    const chance = 1 / (1 + Math.exp(-score));
    if (!isPoisoned && chance < learned) return;

    const error = weight * (chance - Number(isPoisoned));
    const errors = this.#shares.map((share, head) =>
      isPoisoned && wanted >= 0
        ? weight * (chance * share - Number(head === wanted))
        : error * share,
    );
    const { heads } = this;
    for (let head = 0; head < heads; head++) this.biases[head]! -= biasRate * errors[head]!;
    for (const feature of features) {
      const { value, tellsHeads } = this.features[feature]!;
      const at = feature * (heads + 1);
      this.#descend(at + heads, error * value * scale, rate);
      if (!tellsHeads) continue;
      for (let head = 0; head < heads; head++) {
        this.#descend(at + head, errors[head]! * value * scale, headRate);
      }
    }
  }

  #descend(at: number, gradient: number, by: number): void {
    this.#squares[at]! += gradient * gradient;
    this.weights[at]! -= (by * gradient) / Math.sqrt(this.#squares[at]!);
  }

  #random(): number {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return this.#seed / 2 ** 32;
  }
}
