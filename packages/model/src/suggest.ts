import { closest, distance } from 'fastest-levenshtein';
import { listOf } from './wording';

/** A remedy for an unknown name: the nearest known one, or failing that the choices. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There is none to choose from.';
  const typed = name.toLowerCase();
  const nearest = closest(typed, known);
  const likely =
    distance(typed, nearest) <= Math.max(2, typed.length / 3)
      ? nearest
      : known.find((candidate) => typed.length > 2 && candidate.includes(typed));
  return likely === undefined ? choices(known) : `Did you mean "${likely}"?`;
}

export function choices(known: readonly string[]): string {
  return `The choices are ${listOf(known, 20)}.`;
}
