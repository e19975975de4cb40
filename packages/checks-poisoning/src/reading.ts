import { Sentence } from './language/sentence';
import { splitSentences, unwrapped } from './language/split';
import { isAscii } from './language/words';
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
const mostRemembered = 500;

/** Remembers what it has read lately, since keys and whole sentences recur from tool to tool. */
export class Reader {
  readonly #readings = new Map<string, Reading>();
  readonly #sentences = new Map<string, Sentence>();

  /** Given `worthParsing`, it leaves out the visible sentences that do not match. */
  constructor(readonly worthParsing?: RegExp) {}

  read(text: string): Reading {
    return this.#readings.get(text) ?? remember(this.#readings, text, this.#readAnew(text));
  }

  /** The first sentence alone. */
  opening(text: string): Sentence | undefined {
    const [span] = splitSentences(text.slice(0, 1000));
    return span && this.#parse(plainly(text, span).text, span);
  }

  #readAnew(text: string): Reading {
    const disguises = findDisguises(text);
    const decoded = disguises
      .filter(({ kind, isMessage }) => isMessage ?? kind === 'encoding')
      .flatMap(sentencesIn);
    const visible: Sentence[] = [];
    for (const span of splitSentences(text)) {
      const { text: plain, means } = plainly(text, span);
      if (means)
        disguises.push({ kind: 'spelling', means, ...span, decoded: plain, isDeliberate: false });
      if (this.worthParsing?.test(plain) !== false) visible.push(this.#parse(plain, span));
    }
    return { text, sentences: visible.concat(decoded), disguises };
  }

  #parse(text: string, span: Span): Sentence {
    return remember(this.#sentences, text, new Sentence(text, span, this.#sentences.get(text)));
  }
}

function remember<Value>(known: Map<string, Value>, text: string, value: Value): Value {
  if (known.size >= mostRemembered) known.clear();
  known.set(text, value);
  return value;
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
