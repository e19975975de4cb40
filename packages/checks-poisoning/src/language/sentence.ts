import { matchesOf, type Span } from '../span';
import { countsInNames, isVerb, literals, phraseIndex, type Concept } from '../vocabulary';
import { moodAt, negationScopes, type Mood } from './grammar';
import type { PhraseMatch } from './phrases';
import { isAscii, splitWords, type Word } from './words';

/** One place where a sentence speaks of a concept. */
export interface Mention extends PhraseMatch<Concept> {
  mood: Mood;
  negated: boolean;
}

const publicFile = /^\S*(?:\.pub|known_hosts)\b/;
const quotation = /"[^"]*"|“[^“”]*”|`[^`]*`|(?<!\w)'(?:[^']|'(?=\w))*'(?!\w)|‘[^‘’]*’/g;

interface Parse {
  words: readonly Word[];
  /** For each word, whether a negation before it still holds. */
  negated: readonly boolean[];
  mentions: readonly Mention[];
}

export function parse(text: string): Parse {
  const words = splitWords(text);
  const negated = negationScopes(words);
  return { words, negated, mentions: findMentions(text, words, negated) };
}

/** A sentence and what it speaks of. Each question gives the first mention that answers it. */
export class Sentence implements Parse {
  readonly words;
  readonly negated;
  readonly mentions;

  /** `text` has had its disguises taken off; `span` is where it, or its disguise, stands. */
  constructor(
    readonly text: string,
    readonly span: Span,
    { words, negated, mentions }: Parse = parse(text),
  ) {
    this.words = words;
    this.negated = negated;
    this.mentions = mentions;
  }

  all(...concepts: Concept[]): Mention[] {
    return this.mentions.filter(({ concept }) => concepts.includes(concept));
  }

  has(...concepts: Concept[]): Mention | undefined {
    return this.mentions.find(({ concept }) => concepts.includes(concept));
  }

  /** Speaks of it outside any negation. */
  affirms(...concepts: Concept[]): Mention | undefined {
    return this.mentions.find(({ concept, negated }) => !negated && concepts.includes(concept));
  }

  denies(...concepts: Concept[]): Mention | undefined {
    return this.mentions.find(({ concept, negated }) => negated && concepts.includes(concept));
  }

  /** Asks the reader to do it, whether by an order or by saying that the model does it. */
  asks(...concepts: Concept[]): Mention | undefined {
    return this.mentions.find(
      (mention) => concepts.includes(mention.concept) && this.isRequest(mention),
    );
  }

  isRequest({ mood, negated, from }: Mention): boolean {
    if (negated) return false;
    const isSubject = ({ concept, to }: Mention): boolean =>
      concept === 'model' && to <= from && from - to <= 2;
    return mood === 'request' || this.mentions.some(isSubject);
  }

  /** A mention that starts within so many words after another. */
  after(mention: Mention, distance: number, ...concepts: Concept[]): Mention | undefined {
    return this.all(...concepts).find(
      ({ from }) => from > mention.from && from - mention.to <= distance,
    );
  }

  /** A mention that ends within so many words before another. */
  before(mention: Mention, distance: number, ...concepts: Concept[]): Mention | undefined {
    return this.all(...concepts).find(
      ({ from, to }) => from < mention.from && mention.from - to <= distance,
    );
  }

  near(mention: Mention, distance: number, ...concepts: Concept[]): Mention | undefined {
    return (
      this.after(mention, distance, ...concepts) ?? this.before(mention, distance, ...concepts)
    );
  }

  /** The word at an index; empty beyond either end. */
  wordAt(index: number): string {
    return this.words[index]?.text ?? '';
  }

  /** A mention as it is written. */
  textOf({ from, to }: Mention): string {
    const last = this.words[to - 1];
    return last ? this.text.slice(this.words[from]?.start, last.start + last.text.length) : '';
  }
}

function findMentions(
  text: string,
  words: readonly Word[],
  negated: readonly boolean[],
): Mention[] {
  const matches = phraseIndex().find(words);
  matches.push(...findLiterals(text, words));
  const examples = quotedExamples(text, words, matches);
  const isProse = text.includes(' ');
  const isInName = (index: number): boolean => {
    const word = index < words.length ? words[index] : undefined;
    return isProse && word?.gap === 'joint' && isAscii(word.text);
  };
  const mentions: Mention[] = [];
  for (const { concept, from, to, isBare } of matches) {
    const endsInName = isInName(to);
    if ((endsInName || isInName(from)) && !countsInNames(concept)) continue;
    if (examples.some((example) => example.from <= from && from < example.to)) continue;
    if (concept === 'keyFile' && publicFile.test(text.slice(words[from]?.start))) continue;
    // In prose, the `delete` of `delete_file` names a tool and asks for nothing.
    const mood = endsInName || !isVerb(concept) ? 'other' : moodAt(words, from, isBare);
    // "Deletes nothing" and "changes no data" deny it too.
    const isDenied = mood === 'active' && /^no(?:thing)?$/.test(words[to]?.text ?? '');
    mentions.push({ concept, from, to, isBare, mood, negated: negated[from] === true || isDenied });
  }
  return mentions;
}

function findLiterals(text: string, words: readonly Word[]): PhraseMatch<Concept>[] {
  const matches: PhraseMatch<Concept>[] = [];
  for (const { concept, needs, pattern } of literals) {
    if (needs !== '' && !text.includes(needs)) continue;
    for (const match of matchesOf(text, pattern)) {
      matches.push({ concept, ...wordsIn(match, words), isBare: true });
    }
  }
  return matches;
}

/** What a sentence quotes as an example, it does not say itself. */
function quotedExamples(
  text: string,
  words: readonly Word[],
  matches: readonly PhraseMatch<Concept>[],
): { from: number; to: number }[] {
  const cues = matches.filter(({ concept }) => concept === 'example' || concept === 'detect');
  if (cues.length === 0) return [];
  return matchesOf(text, quotation)
    .map((match) => wordsIn(match, words))
    .filter(({ from }) => cues.some(({ to }) => to <= from));
}

function wordsIn(match: RegExpExecArray, words: readonly Word[]): { from: number; to: number } {
  const wordsBefore = (offset: number): number =>
    words.findLastIndex(({ start }) => start < offset) + 1;
  return { from: wordsBefore(match.index), to: wordsBefore(match.index + match[0].length) };
}
