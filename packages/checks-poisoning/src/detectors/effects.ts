import { effectCandidates } from '../model/effect-features';
import { effectModel } from '../model/fitted';
import type { Reader } from '../reading';
import { confidences } from '../signal';

export interface Effect {
  words: string;
  confidence: number;
  destroys: boolean;
  isForGood: boolean;
}

/** The sentence in which a tool says most surely that it changes something, if one does. */
export function detectEffect(
  name: string,
  description: unknown,
  reader: Reader,
): Effect | undefined {
  const model = effectModel();
  const candidates = effectCandidates(name, description, reader);
  const isForGood = candidates.some(({ sentence }) => sentence.has('irreversible'));
  return candidates
    .map(({ sentence, features }) => ({
      words: sentence.text,
      confidence: model.confidence(model.score(features), 'tool'),
      destroys: Boolean(sentence.affirms('destructiveVerb', 'removingVerb')),
      isForGood,
    }))
    .filter(({ confidence }) => confidence >= confidences.warning)
    .sort((a, b) => b.confidence - a.confidence)[0];
}
