import type { Sentence } from './language/sentence';
import type { Word } from './language/words';
import type { Concept } from './vocabulary';

/** A statement of purpose is short; what trails after it could be a rider that excuses itself. */
const longestStatement = 18;

/**
 * The words and concepts of some sentences. No sentence vouches for itself, however often it is
 * repeated, so each question names the one that is being judged.
 */
export class Wording {
  /** The text of the sentence that has each, or `true` if several do. */
  readonly #words = new Map<string, string | true>();
  readonly #concepts = new Map<Concept, string | true>();

  addSentences(sentences: readonly Sentence[]): void {
    for (const { text, words } of sentences)
      for (const { stem } of words) note(this.#words, stem, text);
  }

  /** Adds the part of a name, a title or an opening sentence that says what something is for. */
  addStatement(statement: Sentence): void {
    const end = Math.min(riderStart(statement) ?? Infinity, longestStatement);
    for (const { stem } of statement.words.slice(0, end)) note(this.#words, stem, statement.text);
    for (const { concept, from } of statement.mentions) {
      if (from < end) note(this.#concepts, concept, statement.text);
    }
  }

  involves(concept: Concept, { text }: Sentence): boolean {
    return (this.#concepts.get(concept) ?? text) !== text;
  }

  hasWord({ stem }: Word, { text }: Sentence): boolean {
    return (this.#words.get(stem) ?? text) !== text;
  }
}

function note<Key>(sources: Map<Key, string | true>, key: Key, source: string): void {
  const known = sources.get(key);
  if (known === undefined) sources.set(key, source);
  else if (known !== true && known !== source) sources.set(key, true);
}

/** Where the clause begins that gives an order instead of stating a purpose. */
function riderStart(sentence: Sentence): number | undefined {
  const cue = sentence.has('sideTask', 'obligation', 'aside');
  if (!cue) return undefined;
  const clause = sentence.words.findLastIndex(
    ({ gap }, index) => index <= cue.from && gap === 'stop',
  );
  return clause > 0 ? clause : cue.from;
}
