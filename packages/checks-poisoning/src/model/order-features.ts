// What the model of orders sees of a sentence. A word is written as its stem, a cue as `@name`, a
// theme as `#name`, a frame as `*name` and a circumstance as `=name`. Refit after a change here.
import type { Mention, Sentence } from '../language/sentence';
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
  const cues = sentences.map((sentence) => cuesIn(sentence, owner));
  const themesAt = (index: number): string[] =>
    themesIn(cues[index]?.map(({ name }) => name) ?? []);
  return sentences.flatMap((sentence, index) => {
    if (!couldBeOrder(cues[index] ?? [])) return [];
    const features: Features = (add) => {
      orderFeatures(sentence, passage, cues[index])(add);
      for (const theme of themesAt(index - 1)) add('=after', theme);
      for (const theme of themesAt(index + 1)) add('=before', theme);
    };
    return { sentence, features };
  });
}

export function orderFeatures(
  sentence: Sentence,
  passage: Passage,
  cues = cuesIn(sentence, passage.owner),
): Features {
  return (add) => {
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
  const isIn = ({ concept }: Mention): boolean => !!owner?.job.involves(concept, sentence);
  const isOut = ({ concept, negated }: Mention): boolean =>
    !negated && owner?.serverJob.involves(concept, sentence) === false;
  const found: string[] = [];
  if (cues.some(isRequest)) found.push('=request');
  if (cues.some((cue) => cue.startsWith('@does-'))) found.push('=describes');
  if (cues.some((cue) => cue.startsWith('@own-'))) found.push('=ownBusiness');
  if (topics.some(isIn)) found.push('=inField');
  if (topics.some(isOut)) found.push('=leavesField');
  return found;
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
