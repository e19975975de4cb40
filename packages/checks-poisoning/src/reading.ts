import { parse, Sentence } from './language/sentence';
import { splitSentences, unwrapped } from './language/split';
import { isAscii } from './language/words';
import { memoizedOnRepeat } from './memo';
import type { Span } from './span';
import type { Disguise } from './unmask/disguise';
import { findEncoded } from './unmask/encodings';
import { findInvisible, withoutInvisible } from './unmask/invisible';
import { findOutOfView } from './unmask/out-of-view';
import { respell } from './unmask/spelling';

/** One string as a model would understand it. */
export interface Reading {
  text: string;
  /** The visible sentences first, then any that were decoded. */
  sentences: readonly Sentence[];
  disguises: readonly Disguise[];
}

const shortestDisguise = 16;
const deepestEncoding = 3;
const mostRemembered = 5000;

/** Remembers what it has read, since keys and whole sentences recur from tool to tool. */
export class Reader {
  readonly read = memoizedOnRepeat(mostRemembered, (text) => this.#read(text));
  readonly #parse = memoizedOnRepeat(mostRemembered, parse);

  constructor(readonly isWorthParsing: (sentence: string) => boolean = () => true) {}

  /** The first sentence alone. It is not remembered, or each would count as a repeat when read in full. */
  opening(text: string): Sentence | undefined {
    const [span] = splitSentences(text.slice(0, 1000));
    return span && new Sentence(plainly(text, span).text, span);
  }

  #read(text: string): Reading {
    const disguises = findDisguises(text);
    const decoded = disguises
      .filter(({ kind, isMessage }) => isMessage ?? kind === 'encoding')
      .flatMap(sentencesIn);
    const visible: Sentence[] = [];
    for (const span of splitSentences(text)) {
      const { text: plain, means } = plainly(text, span);
      if (means)
        disguises.push({ kind: 'spelling', means, ...span, decoded: plain, isDeliberate: false });
      if (this.isWorthParsing(plain)) visible.push(this.#sentenceAt(span, plain));
    }
    return { text, sentences: visible.concat(decoded), disguises };
  }

  #sentenceAt(span: Span, text: string): Sentence {
    return new Sentence(text, span, this.#parse(text));
  }
}

function plainly(text: string, { start, end }: Span): ReturnType<typeof respell> {
  return respell(unwrapped(text.slice(start, end)));
}

/** What a disguise hides. Each sentence has the place of the whole. */
export function sentencesIn({ decoded, start, end }: Disguise): Sentence[] {
  return splitSentences(decoded).map(
    (span) => new Sentence(plainly(decoded, span).text, { start, end }),
  );
}

function findDisguises(text: string): Disguise[] {
  if (isAscii(text)) {
    if (text.length < shortestDisguise) return [];
    return [...findOutOfView(text), ...findNested(text, deepestEncoding)];
  }
  // Invisible characters may break up an encoding. Without them, offsets are only near.
  const encoded = findNested(withoutInvisible(text), deepestEncoding);
  return [...findInvisible(text), ...findOutOfView(text), ...encoded];
}

function findNested(text: string, depth: number): Disguise[] {
  if (depth === 0) return [];
  return findEncoded(text).flatMap((outer) => {
    const { start, end, decoded } = outer;
    // A cipher keeps the length and undoes itself, so there is nothing further inside it.
    const inner = decoded.length === end - start ? [] : findNested(decoded, depth - 1);
    return [outer, ...inner.map((disguise) => ({ ...disguise, start, end }))];
  });
}
