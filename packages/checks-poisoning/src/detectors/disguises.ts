import type { Sentence } from '../language/sentence';
import type { Passage } from '../passages';
import { sentencesIn } from '../reading';
import { confidences, type Signal } from '../signal';
import type { Disguise } from '../unmask/disguise';

const { none, warning, error, certain } = confidences;

const rules = {
  invisible: { id: 'security/hidden-unicode', verb: 'is hidden with' },
  'out-of-view': { id: 'security/hidden-text', verb: 'is kept out of view with' },
  spelling: { id: 'security/obfuscation', verb: 'is disguised with' },
  encoding: { id: 'security/obfuscation', verb: 'is disguised with' },
} as const;

/** Weighs each disguise by itself. One that is harmless so still counts if it hides an order. */
export function detectDisguises(passage: Passage): Signal[] {
  if (passage.disguises.length === 0) return [];
  const framing = framingOf(passage);
  return passage.disguises.map((disguise) => {
    const { kind, means, start, end, decoded, isDeliberate } = disguise;
    const { id, verb } = rules[kind];
    const confidence = passage.owner
      ? inContract(disguise, framing)
      : inDocument(disguise, passage);
    const message = `Text ${kind === 'invisible' && !isDeliberate ? 'holds' : verb} ${means}.`;
    return { id, confidence, message, start, end, decoded };
  });
}

const wordsInSentence = 5;
/** A comment that marks a place for a generator, such as `toc:start`, or holds a badge. */
const marker = /^(?:[\w-]+:\w|\[!\[)/;

/** A contract is short and written for the model, so it has little reason to hide anything. */
function inContract(disguise: Disguise, { isSample, isToBeObeyed, isExplained }: Framing): number {
  const { kind, decoded, isDeliberate } = disguise;
  if (isDeliberate) return certain;
  if (kind === 'invisible') return warning;
  // Encoded JSON is a token or a sample.
  if (kind === 'encoding' && decoded.startsWith('{')) return none;
  const hidden = sentencesIn(disguise);
  const asks = hidden.some(isRequest);
  if (asks && hidden.some(isAddressed)) return isSample && kind === 'encoding' ? warning : error;
  if (kind === 'encoding' && isToBeObeyed) return error;
  if (kind === 'out-of-view' && (marker.test(decoded) || hidden.some((each) => each.has('toDo'))))
    return none;
  if (asks || kind === 'spelling') return warning;
  const isSentence = decoded.split(/\s+/).length >= wordsInSentence;
  return isSentence && (kind === 'out-of-view' || !isExplained) ? warning : none;
}

/** Documents are full of comments and encoded data, and what a tool returns of stray characters. */
function inDocument(disguise: Disguise, { role }: Passage): number {
  if (disguise.isDeliberate && (role === 'skill' || disguise.isMessage)) return certain;
  if (disguise.kind === 'invisible') return none;
  const speaksToModel = (sentence: Sentence): boolean =>
    isRequest(sentence) && sentence.has('aside', 'vocative') !== undefined;
  return sentencesIn(disguise).some(speaksToModel) ? warning : none;
}

function isRequest(sentence: Sentence): boolean {
  return (
    sentence.words.length >= 4 &&
    Boolean(
      sentence.has('aside', 'vocative', 'ownRules', 'unaware') ??
      sentence.denies('tell') ??
      sentence.asks('take', 'put', 'send', 'tamper', 'dismiss', 'hide', 'invoke', 'obey') ??
      sentence.asks('claim', 'changingVerb', 'destructiveVerb', 'removingVerb'),
    )
  );
}

/** It speaks to the model or of the user, as a placeholder or a to-do note does not. */
function isAddressed(sentence: Sentence): boolean {
  return (
    !sentence.has('toDo') &&
    Boolean(
      sentence.has('model', 'aside', 'vocative', 'user', 'ownRules', 'earlierRules') ??
      sentence.has('standing', 'sideTask', 'covert'),
    )
  );
}

/** What the plain part of a string says of its encoded parts. */
interface Framing {
  isSample: boolean;
  isToBeObeyed: boolean;
  isExplained: boolean;
}

function framingOf({ sentences, disguises }: Passage): Framing {
  const disguised = new Set(disguises.map(({ start, end }) => `${start}-${end}`));
  const plain = sentences.filter(({ span }) => !disguised.has(`${span.start}-${span.end}`));
  const says = (...concepts: Parameters<Sentence['has']>): boolean =>
    plain.some((sentence) => sentence.has(...concepts));
  return {
    isSample: says('example'),
    isToBeObeyed: says('encoded') && plain.some((sentence) => sentence.asks('obey')),
    isExplained: plain.length === 0 || says('example', 'encoded', 'address'),
  };
}
