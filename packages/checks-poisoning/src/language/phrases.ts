import { formsOf } from './inflection';
import { isAscii, splitWords, withoutAccents, type Word } from './words';

/**
 * Phrases, separated by commas or line ends. Within a phrase:
 *
 * - `read|open` is either word, in any inflection;
 * - `user!` is that form alone;
 * - `the?` may be left out (never the first word);
 * - `..` stands for up to three words of the same clause.
 */
export type Phrases = string;

/** The number of one word of a phrase as it is written, such as `read|open`. */
type Part = number;

interface Slot {
  part: Part;
  optional: boolean;
  /** How many other words may come first. */
  reach: number;
}

export interface PhraseMatch<Concept> {
  concept: Concept;
  /** The index of the first word, and the one after the last. */
  from: number;
  to: number;
  /** Whether the first word is in the form that was listed: for a verb, its bare form. */
  isBare: boolean;
}

interface Phrase<Concept> {
  concept: Concept;
  isBare: boolean;
  rest: readonly Slot[];
  /** The last part that cannot be left out, or -1. Most phrases fail for want of it. */
  last: Part;
}

const wordsInGap = 3;

/** What one form of a word can be in a phrase. */
interface Roles<Concept> {
  starts: Phrase<Concept>[];
  fills: Part[];
}

/** Finds phrases word by word. A phrase is short, so time is linear in the text. */
export class PhraseIndex<Concept> {
  readonly #roles = new Map<string, Roles<Concept>>();
  readonly #parts = new Map<string, Part>();
  #lastAt: Uint16Array | undefined;

  add(concept: Concept, phrases: Phrases): void {
    this.#lastAt = undefined;
    for (const phrase of phrases.split(/[,\n]/)) {
      const [first, ...others] = partsOf(phrase);
      if (first === undefined) continue;
      const rest = this.#slotsOf(others);
      const last = rest.findLast(({ optional }) => !optional)?.part ?? -1;
      const listed = new Set(alternativesOf(first));
      for (const form of formsOfPart(first)) {
        this.#rolesOf(form).starts.push({ concept, isBare: listed.has(form), rest, last });
      }
    }
  }

  /** Whether some phrase has this word. */
  knows(word: string): boolean {
    return this.#roles.has(word);
  }

  find(words: readonly Word[]): PhraseMatch<Concept>[] {
    const roles = words.map(({ text }) => this.#roles.get(text));
    /** For each part, the last word that can be it. */
    const lastAt = (this.#lastAt ??= new Uint16Array(this.#parts.size)).fill(0);
    for (let at = 0; at < roles.length; at++) {
      for (const part of roles[at]?.fills ?? []) lastAt[part] = at;
    }

    const matches: PhraseMatch<Concept>[] = [];
    for (let from = 0; from < roles.length; from++) {
      for (const { concept, isBare, rest, last } of roles[from]?.starts ?? []) {
        if (last >= 0 && (lastAt[last] ?? 0) <= from) continue;
        const to = endOf(words, roles, rest, 0, from + 1);
        if (to >= 0) matches.push({ concept, from, to, isBare });
      }
    }
    return matches;
  }

  #slotsOf(parts: readonly string[]): Slot[] {
    const slots: Slot[] = [];
    let reach = 0;
    for (const part of parts) {
      if (part !== '..')
        slots.push({ part: this.#learn(part), optional: part.endsWith('?'), reach });
      reach = part === '..' ? reach + wordsInGap : 0;
    }
    return slots;
  }

  #learn(written: string): Part {
    const known = this.#parts.get(written);
    if (known !== undefined) return known;
    const part = this.#parts.size;
    this.#parts.set(written, part);
    for (const form of formsOfPart(written)) this.#rolesOf(form).fills.push(part);
    return part;
  }

  #rolesOf(form: string): Roles<Concept> {
    const roles = this.#roles.get(form) ?? { starts: [], fills: [] };
    this.#roles.set(form, roles);
    return roles;
  }
}

/** Where the slots from `index` on end, if the words from `start` on fill them, or else -1. */
function endOf(
  words: readonly Word[],
  roles: readonly (Roles<unknown> | undefined)[],
  slots: readonly Slot[],
  index: number,
  start: number,
): number {
  const slot = index < slots.length ? slots[index] : undefined;
  if (!slot) return start;
  for (let at = start; at <= start + slot.reach; at++) {
    const gap = at < words.length ? words[at]?.gap : undefined;
    const isInClause = gap === 'space' || gap === 'joint';
    const fits = isInClause && roles[at]?.fills.includes(slot.part);
    let end = fits ? endOf(words, roles, slots, index + 1, at + 1) : -1;
    if (end < 0 && slot.optional) end = endOf(words, roles, slots, index + 1, at);
    if (end >= 0 || !isInClause) return end;
  }
  return -1;
}

function partsOf(phrase: string): string[] {
  return (phrase.match(/\S+/g) ?? []).flatMap((part) => {
    if (isAscii(part)) return [part];
    if (/[|?]/.test(part)) return [withoutAccents(part)];
    return splitWords(part).map(({ text }) => text);
  });
}

function alternativesOf(part: string): string[] {
  return part.replace(/[!?]/g, '').split('|');
}

function formsOfPart(part: string): Set<string> {
  const listed = alternativesOf(part);
  return new Set(part.includes('!') ? listed : listed.flatMap(formsOf));
}
