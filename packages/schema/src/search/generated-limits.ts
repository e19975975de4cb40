import { isAbove } from '../decimal';
import { isNumber, type JsonNumber } from '../exact-number';
import type { Term, Terms } from '../terms/terms';

/** What generators write for "any integer" and "any number". Other generators leave them out. */
const generatedLimits = [Number.MAX_SAFE_INTEGER, Number.MAX_VALUE];

/**
 * Keeps the numbers of a term within each generated limit that it mentions, so that spelling one out
 * changes nothing. Where an author wrote a number beyond it, the limit is a bound like any other.
 */
export function withinGeneratedLimits(terms: Terms, term: Term): Term {
  const written = numbersIn(terms, term);
  const authored = written.filter((one) => !generatedLimits.some((l) => one === l || one === -l));
  const limits = generatedLimits.flatMap((limit) => [
    written.includes(limit) && !authored.some((one) => isAbove(one, limit, false))
      ? terms.not(terms.above(limit, false))
      : terms.always,
    written.includes(-limit) && !authored.some((one) => isAbove(-limit, one, false))
      ? terms.above(-limit, true)
      : terms.always,
  ]);
  return limits.every((limit) => limit === terms.always) ? term : terms.and([term, ...limits]);
}

function numbersIn(terms: Terms, whole: Term): JsonNumber[] {
  const numbers: unknown[][] = [];
  const reached = new Set([whole]);
  for (const term of reached) {
    terms.budget.spend();
    if (term.kind !== 'literal') for (const part of term.parts) reached.add(part);
    else if (term.atom.kind === 'above') numbers.push([term.atom.limit]);
    else if (term.atom.kind === 'among') numbers.push([...term.atom.values.values()]);
  }
  return numbers.flat().filter(isNumber);
}
