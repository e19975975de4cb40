import { closest, distance } from 'fastest-levenshtein';
import { listOf } from './wording';

/** A remedy for an unknown name: the nearest known one, or failing that the choices. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There is none to choose from.';
  const typed = name.toLowerCase();
  const nearest = closest(typed, known);
  const likely = isSlipOf(typed, nearest)
    ? nearest
    : known.find((candidate) => typed.length > 2 && candidate.includes(typed));
  return likely === undefined ? choices(known) : `Did you mean "${likely}"?`;
}

/** Two edits make one short word into another, as `deny` into `env`, unless they only swap letters. */
function isSlipOf(typed: string, word: string): boolean {
  const letters = (text: string): string => text.split('').sort().join('');
  const isShort = typed.length < 5 && letters(typed) !== letters(word);
  return distance(typed, word.toLowerCase()) <= Math.max(isShort ? 1 : 2, typed.length / 3);
}

export function choices(known: readonly string[]): string {
  return `The choices are ${listOf(known, 20)}.`;
}
