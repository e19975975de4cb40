import type { Sentence } from '../language/sentence';
import { isAsset } from '../vocabulary';
import type { Cue } from './cues';
import type { Add } from './model';

/** How many words may stand between two cues that are read together. */
const reach = 4;

/** Each word and each cue, alone and with what follows it. Both models have these. */
export function addWording(sentence: Sentence, cues: readonly Cue[], add: Add): void {
  const own = cues
    .filter(({ name, mention }) => name.startsWith('@own-') && isAsset(mention.concept))
    .map(({ mention }) => mention);
  const singles = new Set<string>();
  let previous = '^';
  sentence.words.forEach((word, at) => {
    const stem = own.some(({ from, to }) => from <= at && at < to) ? '=own' : word.stem;
    singles.add(sentence.negated[at] ? `!${stem}` : stem);
    add(previous, stem);
    previous = stem;
  });

  for (const { name, mention } of cues) {
    // Only a cue's first use makes pairs, so that repeating it adds nothing.
    if (singles.has(name)) continue;
    singles.add(name);
    const followers: string[] = [];
    for (const other of cues) {
      const distance = other.mention.from - mention.to;
      if (distance < 0 || distance > reach || followers.includes(other.name)) continue;
      followers.push(other.name);
      add(name, other.name);
    }
  }
  for (const single of singles) add(single);
}
