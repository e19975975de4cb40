import { isNumber, type JsonNumber } from '@mcpward/model';
import { isAbove } from '../decimal';
import type { Term, Terms } from '../terms/terms';

/**
 * Keeps the numbers of a term within each generated limit that it mentions, so that spelling one out
 * changes nothing. Where an author wrote a number that far out, the limit is a bound like any other.
 */
export function withinGeneratedLimits(terms: Terms, term: Term): Term {
  const { generated, authored } = numbersIn(terms, term);
  const limits = generated.flatMap((limit) => {
    const isUpper = isAbove(limit, 0, false);
    const isReached = (one: JsonNumber): boolean =>
      isUpper ? isAbove(one, limit, true) : isAbove(limit, one, true);
    if (authored.some(isReached)) return [];
    return isUpper ? terms.not(terms.above(limit, false, true)) : terms.above(limit, true, true);
  });
  return limits.length > 0 ? terms.and([term, ...limits]) : term;
}

function numbersIn(terms: Terms, whole: Term): Record<'generated' | 'authored', JsonNumber[]> {
  const generated: JsonNumber[] = [];
  const authored: unknown[][] = [];
  const reached = new Set([whole]);
  for (const term of reached) {
    terms.budget.spend();
    if (term.kind !== 'literal') {
      for (const part of term.parts) reached.add(part);
      continue;
    }
    const { atom } = term;
    if (atom.kind === 'among') authored.push([...atom.values.values()]);
    if (atom.kind !== 'above') continue;
    if (atom.isGenerated) generated.push(atom.limit);
    else authored.push([atom.limit]);
  }
  return { generated, authored: authored.flat().filter(isNumber) };
}
