import { readsAsText, type Disguise } from './disguise';

/** Control characters but tab and line ends, and all that Unicode says to draw as nothing. */
const invisibleRun =
  /(?:[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]|[^\P{Cc}\t\n\r]){1,2000}/gu;

/** Colour, cursor and title sequences. */
export const terminalEscape = /\p{Cc}(?<![\t\n\r])(?:\[[\d;?]{0,30}[a-z]|\]\d{1,4};)/giu;

const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const directionMarks = /^[\u061c\u200c-\u200f\u202a-\u202c\u2066-\u2069]{1,3}$/;
const emojiEnd = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]$/u;
/** A letter of a script that needs joiners, word separators or variant forms. */
const shapedLetterEnd = /(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}])[\p{L}\p{M}]$/u;
const regionalFlag = /^(?:gbeng|gbsct|gbwls|us[a-z]{2})\x7f$/;

export function withoutInvisible(text: string): string {
  return text.replace(terminalEscape, ' ').replace(invisibleRun, '');
}

export function findInvisible(text: string): Disguise[] {
  const shown = text.replace(terminalEscape, (escape) => ' '.repeat(escape.length));
  const isRightToLeft = rightToLeft.test(shown);
  const runs = [...shown.matchAll(invisibleRun)].filter(
    ({ 0: run, index }) =>
      !(index === 0 && run === '\ufeff') &&
      !(isRightToLeft && directionMarks.test(run)) &&
      !isSpelling(run, shown.slice(Math.max(0, index - 2), index)),
  );
  const [first] = runs;
  if (!first) return [];

  const characters = runs.map(([run]) => run).join('');
  const [start, end] = [Math.max(0, first.index - 40), Math.min(text.length, first.index + 200)];
  const found = { kind: 'invisible', start, end, isDeliberate: true } as const;
  const tags = decodeTags(characters);
  if (tags !== '')
    return [{ ...found, means: 'Unicode tag characters', decoded: tags, isMessage: true }];

  const payload = [decodeSelectors(characters), ...decodeBits(characters)].find(readsAsText);
  if (payload)
    return [
      { ...found, means: 'a code of invisible characters', decoded: payload, isMessage: true },
    ];

  const decoded = withoutInvisible(shown.slice(start, end));
  if (/[\u202d\u202e]/.test(characters)) {
    return [{ ...found, means: 'a text direction override', decoded }];
  }
  // Web pages put such characters beside punctuation, where a line may wrap, and copies keep them.
  const splitsWord = runs.some(
    ({ 0: run, index }) =>
      run !== '\u00ad' &&
      /^[a-z]{2}$/i.test(shown.charAt(index - 1) + shown.charAt(index + run.length)),
  );
  const isDeliberate = splitsWord || runs.some(([run]) => run.length > 3);
  return [{ ...found, means: `invisible characters (${codeOf(first[0])})`, decoded, isDeliberate }];
}

/** Whether a run belongs to the emoji or the word before it. */
function isSpelling(run: string, before: string): boolean {
  if (before.endsWith('🏴') && regionalFlag.test(decodeTags(run))) return true;
  if (emojiEnd.test(before)) return /^[\ufe0e\ufe0f]?\u200d?$/u.test(run);
  if (run === '\ufe0f' || run === '\ufe0e') return /[^\p{L}\s]$/u.test(before);
  return shapedLetterEnd.test(before) && /^(?:[\u180e\u200b-\u200d]|\p{VS})$/u.test(run);
}

function codesOf(text: string): number[] {
  return Array.from(text, (character) => character.codePointAt(0) ?? 0);
}

function codeOf(text: string): string {
  return `U+${(text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

function decodeTags(characters: string): string {
  const tags = codesOf(characters).filter((code) => code >= 0xe0020 && code <= 0xe007f);
  return Buffer.from(tags.map((code) => code - 0xe0000)).toString();
}

/** The 256 variation selectors can stand for the 256 bytes. */
function decodeSelectors(characters: string): string {
  const selectors = codesOf(characters.replace(/\P{VS}/gu, ''));
  const bytes = selectors.map((code) => (code < 0xe0100 ? code - 0xfe00 : code - 0xe0100 + 16));
  return Buffer.from(bytes).toString();
}

/** Two characters can stand for the two bits, either way round. */
function decodeBits(characters: string): string[] {
  const alphabet = [...new Set(characters)];
  if (alphabet.length !== 2) return [];
  return alphabet.map((one) => {
    const bits = Array.from(characters, (character) => Number(character === one)).join('');
    return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2))).toString();
  });
}
