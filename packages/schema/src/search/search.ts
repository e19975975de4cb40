import type { Evaluator } from '../terms/evaluate';
import type { Term, Terms } from '../terms/terms';
import type { Languages } from '../text/languages';
import type { Narrower } from './narrow';

export interface Found {
  value: unknown;
}

/** What the builder of one type of value may ask of the solver that called it. */
export interface Search {
  readonly terms: Terms;
  readonly languages: Languages;
  readonly narrower: Narrower;
  /** Whether numbers keep within the limits that generators spell out. */
  readonly safeNumbers: boolean;
  find(term: Term): Found | undefined;
  /** False only if the term is proved to be empty. */
  mayHold(term: Term): boolean;
  accepts(term: Term, value: unknown): boolean;
  evaluator(): Evaluator;
}
