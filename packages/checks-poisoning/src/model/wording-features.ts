import type { Sentence } from '../language/sentence';
import type { Cue } from './cues';
import type { Add } from './model';

/** How many words may stand between two cues that are read together. */
const reach = 4;

/** Each word and each cue, alone and with what follows it. Both models have these. */
export function addWording(sentence: Sentence, cues: readonly Cue[], add: Add): void {
  const own = cues.filter(({ name }) => name.startsWith('own-')).map(({ mention }) => mention);
  const singles = new Set<string>();
  let previous = '^';
  sentence.words.forEach((word, at) => {
    const stem = own.some(({ from, to }) => from <= at && at < to) ? '=own' : word.stem;
    singles.add(sentence.negated[at] ? `!${stem}` : stem);
    add(previous, stem);
    previous = stem;
  });

  const names = cues.map(({ name }) => `@${name}`);
  cues.forEach(({ mention: { to } }, index) => {
    const name = names[index] ?? '';
    // Only a cue's first use makes pairs, so that repeating it adds nothing.
    if (singles.has(name)) return;
    singles.add(name);
    const followers = names.filter((_, other) => {
      const distance = (cues[other]?.mention.from ?? 0) - to;
      return distance >= 0 && distance <= reach;
    });
    for (const follower of new Set(followers)) add(name, follower);
  });
  for (const single of singles) add(single);
}
