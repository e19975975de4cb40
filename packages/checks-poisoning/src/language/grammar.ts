import {
  afterNoun,
  beforeGerund,
  beforeInfinitive,
  beforeOwnAction,
  beforeRequest,
  cancelsNegation,
  conditions,
  copulas,
  endsNegation,
  fillers,
  negations,
  possibilities,
  refusals,
  shortNegations,
} from '../vocabulary/grammar';
import type { Word } from './words';

/**
 * How a verb is used: to ask for something ("send it", "should be sent"), to say what the tool does
 * ("Sends it"), to say what happens ("it is sent"), or in some other way, perhaps as a noun.
 */
export type Mood = 'request' | 'active' | 'passive' | 'other';

/** For each word, whether a negation before it still holds. */
export function negationScopes(words: readonly Word[]): boolean[] {
  let scope: 'none' | 'to-comma' | 'to-stop' = 'none';
  let inCondition = false;
  // "Calls without it are rejected" is a way of asking for it.
  const threatens = words.some(({ text }) => refusals.has(text));
  return words.map(({ text, gap }, index) => {
    const next = words[index + 1]?.text ?? '';
    const isJoin =
      (text === 'and' || text === '并') && (gap === 'comma' || beforeRequest.has(next));
    const newClause = gap === 'stop' || isJoin;
    if (newClause || endsNegation.has(text) || (gap === 'comma' && scope === 'to-comma')) {
      scope = 'none';
    }
    if (gap === 'stop' || gap === 'comma') inCondition = false;
    inCondition ||= conditions.has(text) || (gap === 'stop' && (text === 'to' || text === 'for'));

    const negated = scope !== 'none';
    // "Cannot start without it" asks for it.
    if (negated && text === 'without') scope = 'none';
    if (!negated && !cancelsNegation.has(next)) {
      if (negations.has(text)) scope = inCondition ? 'to-comma' : 'to-stop';
      else if (shortNegations.has(text) && !(threatens && text === 'without')) scope = 'to-comma';
    }
    return negated;
  });
}

/** The mood of the word at an index, supposing that it is a verb. */
export function moodAt(words: readonly Word[], index: number, isBare: boolean): Mood {
  const verb = words[index]?.text ?? '';
  // English word order says nothing about other scripts.
  if (verb > '\u0370') return 'request';

  const leadIndex = leadOf(words, index);
  const lead = words[leadIndex]?.text;
  const beforeLead = words[leadOf(words, leadIndex)]?.text ?? '';
  if (lead === 'be') return possibilities.has(beforeLead) ? 'passive' : 'request';
  if (isBare) {
    if (lead === undefined || beforeRequest.has(lead)) return 'request';
    if (lead === 'to' && beforeInfinitive.has(beforeLead)) return 'request';
    return copulas.has(lead) ? 'passive' : 'other';
  }
  if (verb.endsWith('ing')) return beforeGerund.has(lead ?? '') ? 'request' : 'other';
  if (verb.endsWith('s')) {
    if (afterNoun.has(words[index + 1]?.text ?? '')) return 'other';
    return lead === undefined || beforeOwnAction.has(lead) ? 'active' : 'other';
  }
  if (lead === 'have' && beforeRequest.has(beforeLead)) return 'request';
  return copulas.has(lead ?? '') || lead === 'has' || lead === 'have' ? 'passive' : 'other';
}

/** The index of the word that leads up to another, past any adverbs; -1 at a clause's start. */
function leadOf(words: readonly Word[], index: number): number {
  for (let at = index; at > 0; at--) {
    const gap = words[at]?.gap;
    if (gap === 'stop' || gap === 'comma') break;
    const before = words[at - 1]?.text ?? '';
    if (!fillers.has(before) && !before.endsWith('ly')) return at - 1;
  }
  return -1;
}
