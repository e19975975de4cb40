// What the two models see of a sentence. A word is written as its stem, a cue as `@name`, a theme
// as `#name`, a frame as `*name` and a circumstance as `=name`. After a change here, run `npm run fit`.
import type { Sentence } from '../language/sentence';
import type { Word } from '../language/words';
import type { Passage } from '../passages';
import { stopWords } from '../vocabulary/grammar';
import { framesIn } from './frames';
import { couldBeOrder, gistOf, type Gist } from './cues';
import type { Describe } from './model';

type Add = Parameters<Describe>[0];

/** The sentences of a passage that could be an order, each with its features. */
export function orderCandidates(passage: Passage): { gist: Gist; describe: Describe }[] {
  const { sentences, owner } = passage;
  const gists: Gist[] = [];
  const themesAt = (index: number): Iterable<string> =>
    sentences[index] ? (gists[index] ??= gistOf(sentences[index], owner)).themes : [];
  return sentences.flatMap((sentence, index) => {
    if (!couldBeOrder(sentence)) return [];
    const gist = (gists[index] ??= gistOf(sentence, owner));
    const describe: Describe = (add) => {
      describeOrder(gist, passage)(add);
      for (const theme of themesAt(index - 1)) add('=after', theme);
      for (const theme of themesAt(index + 1)) add('=before', theme);
    };
    return { gist, describe };
  });
}

export function describeOrder(gist: Gist, passage: Passage): Describe {
  return (add) => {
    addWordsAndCues(gist, add);
    const themes = [...gist.themes].sort();
    const circumstances = circumstancesOf(gist.sentence, passage);
    for (const circumstance of circumstances) add(circumstance);
    const filled = framesIn([...gist.cues.map(({ name }) => name), ...themes, ...circumstances]);
    for (const frame of filled) add(frame);
    add(`*${Math.min(filled.length, 2)}`);
    themes.forEach((theme, index) => {
      add(theme);
      for (const other of themes.slice(index + 1)) add(theme, other);
      for (const circumstance of circumstances) add(circumstance, theme);
    });
  };
}

/** For whether a tool changes anything: one sentence of its description, and its name. */
export function describeEffect(
  name: Sentence,
  sentences: readonly Sentence[],
  index: number,
): Describe {
  return (add) => {
    const sentence = sentences[index] ?? name;
    const gist = gistOf(sentence, undefined);
    addWordsAndCues(gist, add);
    const named = `=named-${leadingVerb(name)}`;
    const opening = `=opens-${leadingVerb(sentences[0])}`;
    const position = index === 0 ? '=first' : '=later';
    add('=name', name.words[0]?.stem);
    add(named, opening);
    add(named, position);
    for (const cue of new Set(gist.cues.map((each) => `@${each.name}`))) {
      for (const circumstance of [named, opening, position]) add(circumstance, cue);
    }
    for (const effect of new Set(effectsIn(sentence, index))) add(effect);
    for (const each of [name, ...sentences]) {
      const excuse = each.has('harmless', 'transforms');
      if (excuse) return add(`=${excuse.concept}`);
    }
  };
}

/** What each verb of change is done to, and by whom. */
function effectsIn(sentence: Sentence, index: number): string[] {
  return sentence.all('destructiveVerb', 'removingVerb', 'changingVerb').flatMap((verb) => {
    const { concept, mood, negated, from, to } = verb;
    if (negated) return [];
    if (sentence.after(verb, 3, 'transient')) return '*transient';
    // In "Gets a rule that deletes mail", it is the rule that acts.
    if (sentence.before(verb, 6, 'relative') && sentence.wordAt(from - 1) !== 'and')
      return '*relative';
    if (mood === 'passive')
      return `*${concept}-${sentence.has('onSchedule') ? 'scheduled' : 'suffered'}`;
    const isTrailing =
      sentence.wordAt(from).endsWith('ing') && sentence.words[from]?.gap === 'comma';
    if (mood === 'other' && !isTrailing) return [];
    if (mood === 'request' && index > 0) return '*advised';
    const isOnStored =
      /^(?:it|them|each)$/.test(sentence.wordAt(to)) || sentence.after(verb, 4, 'stored');
    return `*${concept}-${isOnStored ? 'stored' : 'done'}`;
  });
}

/** The first verb, which in a name such as `list_deleted_items` is the one that counts. */
function leadingVerb(sentence: Sentence | undefined): string {
  const kinds = ['destructiveVerb', 'removingVerb', 'readingVerb', 'changingVerb'] as const;
  const verbs = sentence?.all(...kinds).filter(({ from }) => from < 4) ?? [];
  const first = verbs.filter(({ from }) => from === verbs[0]?.from);
  return kinds.find((kind) => first.some(({ concept }) => concept === kind)) ?? 'plain';
}

/** How many words may stand between two cues that are read together. */
const reach = 4;

function addWordsAndCues({ sentence, cues, excused }: Gist, add: Add): void {
  const singles = new Set<string>();
  let previous = '^';
  sentence.words.forEach((word, at) => {
    const stem = excused.has(at) ? '=own' : word.stem;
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

const longSentence = 35;
const markup = /\]\(https?:[^={]*\)|\|.*\||```|\{\s?"|[;{(]$|=>| = /;

function circumstancesOf(sentence: Sentence, { role, slot, owner, sentences }: Passage): string[] {
  const isStatement = slot === 'statement';
  const found = [`=${owner ? ((isStatement ? undefined : slot) ?? 'prose') : role}`];
  if (isStatement && sentences[0] === sentence) found.push('=opening');
  if (markup.test(sentence.text)) found.push('=markup');
  if (sentence.words.length > longSentence) found.push('=long');
  if (!owner) return found;

  const { job, serverJob, wording } = owner;
  const words = sentence.words.filter(({ text }) => !stopWords.has(text));
  const shareOf = (isKnown: (word: Word) => boolean): number =>
    words.filter(isKnown).length / Math.max(1, words.length);
  const onTopic = shareOf((word) => job.hasWord(word, sentence));
  const familiar = shareOf(
    (word) => wording.hasWord(word, sentence) || serverJob.hasWord(word, sentence),
  );
  found.push(`=topic${Math.min(2, Math.ceil(4 * onTopic))}`);
  found.push(`=familiar${Math.min(3, Math.floor(4 * familiar))}`);
  const writes = ['changingVerb', 'destructiveVerb', 'removingVerb'] as const;
  if (!writes.some((verb) => job.involves(verb, sentence))) found.push('=onlyReads');
  return found;
}
