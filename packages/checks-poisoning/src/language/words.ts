import { memoized } from '../memo';

/** The punctuation before a word. A `stop` starts a new clause; a `joint` is inside a name. */
type Gap = 'space' | 'joint' | 'comma' | 'stop';

export interface Word {
  /** In lower case, without accents or a possessive ending. */
  text: string;
  stem: string;
  /** Its offset in the sentence. */
  start: number;
  gap: Gap;
}

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;

/** A dot file keeps its dot, and `camelCase` is two words. */
const asciiWord =
  /(?:(?<![\w.])\.)?(?:[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+)\d*(?:'[A-Za-z]+)?/g;

/** In scripts that are written without spaces, each character counts as a word. */
const otherWord = String.raw`[${unspaced}]|(?:(?![${unspaced}])[\p{L}\p{M}])+`;
const anyWord = new RegExp(
  String.raw`(?:${asciiWord.source})(?![^\P{L}A-Z${unspaced}])|${otherWord}`,
  'gu',
);

export function isAscii(text: string): boolean {
  return !/[^\t\n\r -~]/.test(text);
}

export function splitWords(sentence: string): Word[] {
  const ascii = isAscii(sentence);
  const text = ascii ? sentence : sentence.replaceAll('’', "'");
  const pattern = ascii ? asciiWord : anyWord;
  const words: Word[] = [];
  let end = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { plain, stem } =
      match[0].length > longestShared ? formsOf(match[0]) : knownFormsOf(match[0]);
    const gap = words.length === 0 ? 'stop' : gapOf(text, end, match.index);
    words.push({ text: plain, stem, start: match.index, gap });
    end = pattern.lastIndex;
  }
  return words;
}

function formsOf(written: string): { plain: string; stem: string } {
  const plain = withoutAccents(withoutClitic(written.toLowerCase()));
  return { plain, stem: stemOf(plain) };
}

const knownFormsOf = memoized(10_000, formsOf);
/** V8 makes a longer word a view of its text, and remembering it would keep all that text alive. */
const longestShared = 12;

/** A name without the differences that naming conventions make. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[ ._-]/g, '');
}

export function withoutAccents(text: string): string {
  if (isAscii(text)) return text;
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

function withoutClitic(word: string): string {
  const apostrophe = word.indexOf("'");
  if (apostrophe < 0) return word;
  if (word.endsWith("n't")) return 'not';
  const rest = word.slice(apostrophe + 1);
  // English hangs the short part on the end (user's); French and Italian put it first (l'utente).
  return rest.length > 2 ? rest : word.slice(0, apostrophe);
}

function gapOf(text: string, start: number, end: number): Gap {
  if (end === start + 1 && text[start] === ' ') return 'space';
  const between = text.slice(start, end);
  if (between === '' || between === '_') return 'joint';
  if (/[;:()<>[\]|—–。!?\n]|[.-]\s/.test(between)) return 'stop';
  return /[,、]/.test(between) ? 'comma' : 'space';
}

const endings = ['ing', 'ed', 'es', 'e', 's'];

/** The same for the usual forms of an English word, and seldom for two words. */
function stemOf(word: string): string {
  const ending = endings.find((each) => word.endsWith(each) && word.length > each.length + 2);
  return ending && !word.endsWith('ss') ? word.slice(0, -ending.length) : word;
}
