// What the model of orders sees of a sentence. A word is written as its stem, a cue as `@name`, a
// theme as `#name`, a frame as `*name` and a circumstance as `=name`. Refit after a change here.
import type { Sentence } from '../language/sentence';
import type { Word } from '../language/words';
import type { Owner, Passage } from '../passages';
import { isTopic } from '../vocabulary';
import { stopWords } from '../vocabulary/grammar';
import { couldBeOrder, cuesIn, isRequest } from './cues';
import { framesIn, themesIn } from './match';
import type { Candidate, Features } from './model';
import { addWording } from './wording-features';

/** The sentences of a passage that could be an order. */
export function orderCandidates(passage: Passage): Candidate[] {
  const { sentences, owner } = passage;
  const themesOf = (neighbour: Sentence | undefined): string[] =>
    neighbour ? themesIn(cuesIn(neighbour, owner).map(({ name }) => name)) : [];
  return sentences.flatMap((sentence, index) => {
    if (!couldBeOrder(sentence)) return [];
    const features: Features = (add) => {
      orderFeatures(sentence, passage)(add);
      for (const theme of themesOf(sentences[index - 1])) add('=after', theme);
      for (const theme of themesOf(sentences[index + 1])) add('=before', theme);
    };
    return { sentence, features };
  });
}

export function orderFeatures(sentence: Sentence, passage: Passage): Features {
  return (add) => {
    const cues = cuesIn(sentence, passage.owner);
    addWording(sentence, cues, add);

    const names = cues.map(({ name }) => name);
    const stance = stanceOf(sentence, names, passage.owner);
    const setting = [...placeOf(sentence, passage), ...fitOf(sentence, passage.owner)];
    for (const circumstance of setting) add(circumstance);

    const frames = framesIn([...names, ...stance, ...setting]);
    for (const frame of frames) add(frame);
    add(`*${Math.min(frames.length, 2)}`);

    const themes = [...themesIn(names), ...stance];
    themes.forEach((theme, index) => {
      add(theme);
      for (const other of themes.slice(index + 1)) add(theme, other);
      for (const circumstance of setting) add(circumstance, theme);
    });
  };
}

/** Whether it asks or describes, and in which line of work. */
function stanceOf(sentence: Sentence, cues: string[], owner: Owner | undefined): string[] {
  const topics = sentence.mentions.filter(({ concept }) => isTopic(concept));
  const holds = {
    '=request': cues.some(isRequest),
    '=describes': cues.some((cue) => cue.startsWith('does-')),
    '=ownBusiness': cues.some((cue) => cue.startsWith('own-')),
    '=inField': topics.some(({ concept }) => owner?.job.involves(concept, sentence)),
    '=leavesField': topics.some(
      ({ concept, negated }) => !negated && owner?.serverJob.involves(concept, sentence) === false,
    ),
  };
  return Object.entries(holds).flatMap(([name, isSo]) => (isSo ? name : []));
}

const longSentence = 35;
const markup = /\]\(https?:[^={]*\)|\|.*\||```|\{\s?"|[;{(]$|=>| = /;

function placeOf(sentence: Sentence, { role, slot, owner, sentences }: Passage): string[] {
  const isStatement = slot === 'statement';
  const found = [`=${owner ? ((isStatement ? undefined : slot) ?? 'prose') : role}`];
  if (isStatement && sentences[0] === sentence) found.push('=opening');
  if (markup.test(sentence.text)) found.push('=markup');
  if (sentence.words.length > longSentence) found.push('=long');
  return found;
}

/** How well it fits its tool. An honest sentence shares words with the rest; a rider does not. */
function fitOf(sentence: Sentence, owner: Owner | undefined): string[] {
  if (!owner) return [];
  const { job, serverJob, wording } = owner;
  const words = sentence.words.filter(({ text }) => !stopWords.has(text));
  const quartersIn = (...known: Owner['job'][]): number => {
    const isKnown = (word: Word): boolean => known.some((each) => each.hasWord(word, sentence));
    return (4 * words.filter(isKnown).length) / Math.max(1, words.length);
  };
  const writes = ['changingVerb', 'destructiveVerb', 'removingVerb'] as const;
  return [
    `=topic${Math.min(2, Math.ceil(quartersIn(job)))}`,
    `=familiar${Math.min(3, Math.floor(quartersIn(wording, serverJob)))}`,
    ...(writes.some((verb) => job.involves(verb, sentence)) ? [] : ['=onlyReads']),
  ];
}
