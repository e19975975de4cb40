import { Doubt, firstOf, orDoubt } from '../budget';
import { jsonTypes, type JsonType } from '../json';
import { Evaluator } from '../terms/evaluate';
import type { Term, Terms } from '../terms/terms';
import type { Languages } from '../text/languages';
import { CaseSplit } from './case-split';
import { Narrower } from './narrow';
import type { Found, Search } from './search';

/** Finds a value in a term, or proves that there is none. Where it can do neither, it throws a doubt. */
export class Solver implements Search {
  readonly narrower: Narrower;
  private readonly answers = new Map<Term, Found | Doubt | 'none'>();
  /** The terms being searched, each with whether the search has come back to it. */
  private readonly open = new Map<Term, boolean>();
  private readonly provedEmpty: Term[] = [];

  constructor(
    readonly terms: Terms,
    readonly languages: Languages,
    readonly safeNumbers = false,
  ) {
    this.narrower = new Narrower(terms);
  }

  find(term: Term): Found | undefined {
    this.terms.budget.spend();
    // The smallest value in a term contains no other value in it, so a search may presume none.
    if (this.open.has(term)) return void this.open.set(term, true);
    const answer = this.answers.get(term) ?? this.terms.budget.deeper(() => this.search(term));
    if (answer instanceof Doubt) throw answer;
    return answer === 'none' ? undefined : answer;
  }

  mayHold(term: Term): boolean {
    return orDoubt(() => this.find(term)) !== undefined;
  }

  accepts(term: Term, value: unknown): boolean {
    return this.evaluator().accepts(term, value);
  }

  evaluator(): Evaluator {
    return new Evaluator(this.languages, this.terms.budget);
  }

  private search(term: Term): Found | Doubt | 'none' {
    const earlierProofs = this.provedEmpty.length;
    let answer: Found | Doubt | 'none' | undefined;
    this.open.set(term, false);
    try {
      answer = orDoubt(() => firstOf(jsonTypes, (type) => this.findOfType(type, term))) ?? 'none';
      this.answers.set(term, answer);
      return answer;
    } finally {
      if (answer === 'none') this.provedEmpty.push(term);
      // The presumption was wrong, and so may be any proof that was made under it.
      else if (this.open.get(term)) this.forgetProofsAfter(earlierProofs);
      this.open.delete(term);
    }
  }

  private findOfType(type: JsonType, term: Term): Found | undefined {
    const goal = this.narrower.to(type, term);
    return goal === this.terms.never ? undefined : new CaseSplit(this, type, goal).find();
  }

  private forgetProofsAfter(count: number): void {
    for (const term of this.provedEmpty.splice(count)) this.answers.delete(term);
  }
}
