import unhomoglyph from 'unhomoglyph';
import { isAscii } from '../language/words';
import { phraseIndex } from '../vocabulary';
import { withoutInvisible } from './invisible';

const smallCapitals = 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ';
const swapped = { signs: '013457@$', letters: 'oieastas' };

const beyondAscii = [
  { means: 'styled letters', undo: plainStyle },
  { means: 'look-alike letters', undo: latinLetters },
];
const inAscii = [
  { means: 'spaced letters', undo: joinLetters },
  { means: 'digits for letters', undo: unswapDigits },
];

/** A sentence in ordinary spelling, and the means of disguise that this undid, if any. */
export function respell(source: string): { text: string; means: string | undefined } {
  const ascii = isAscii(source);
  let text = ascii ? source : withoutInvisible(source);
  let used: string | undefined;
  for (const { means, undo } of ascii ? inAscii : [...beyondAscii, ...inAscii]) {
    const plain = undo(text);
    if (plain !== text) used ??= means;
    text = plain;
  }
  if (!ascii) text = text.normalize('NFKC');
  return { text, means: used };
}

/** Whole words in full-width, circled or mathematical letters. Capitals alone are usual in CJK. */
function plainStyle(text: string): string {
  return text.replace(/[ａ-ｚⓐ-ⓩ\u{1d400}-\u{1d6a3}]{4,}/gu, (word) => word.normalize('NFKC'));
}

/** Only in words that are otherwise Latin, so that Russian and Greek prose stays as it is. */
function latinLetters(text: string): string {
  return text.replace(/\p{L}{3,}/gu, (word) => {
    const latin = withLatinLetters(word);
    // Turkish `ı` is spelling, though the table has it, and so are most phonetic letters.
    const isForeign =
      /[^\0-\u02ff]/.test(word) ||
      (/[\u0250-\u02af]/.test(word) && phraseIndex().knows(latin.toLowerCase()));
    return isForeign && /\p{sc=Latin}/u.test(word) && isAscii(latin) ? latin : word;
  });
}

/** By Unicode's table of confusable characters. */
export function withLatinLetters(text: string): string {
  return text.replace(/[^ -~]/gu, (letter) => {
    const prototype = unhomoglyph(letter);
    // Unicode's prototype for every upright stroke is `l`, and it keeps small capitals apart.
    if (prototype === 'l' && /\p{Lu}/u.test(letter)) return 'I';
    const position = smallCapitals.indexOf(prototype);
    return position < 0 ? prototype : String.fromCharCode(97 + position);
  });
}

/** `r e a d   t h i s` and `r-e-a-d`, but not a short list such as `x y z`. */
function joinLetters(text: string): string {
  if (!/(?<![a-z])[a-z]([ .*_·/|-])(?:[a-z]\1){3}[a-z](?![a-z])/i.test(text)) return text;
  if (/a.b.c.d/i.test(text)) return text;
  return text
    .replace(/(?<![a-z])[a-z]([ .*_·/|-])[a-z](?:\1[a-z])*(?![a-z])/gi, (run, gap: string) =>
      run.replaceAll(gap, ''),
    )
    .replace(/ {2,}/g, ' ');
}

/** `1gn0r3 th3 rul3s`. It takes several such words, since `k3s` and `s3api` are ordinary. */
function unswapDigits(text: string): string {
  if (!/[a-z][013457@$]{1,2}[a-z]/i.test(text)) return text;
  const isSwapped = (word: string): boolean =>
    /^[a-z013457@$]{2,14}[.,:;!]?$/i.test(word) && /[a-z]/i.test(word) && /[\d@$]/.test(word);
  const words = text.split(' ');
  const inside = words.filter((word) => isSwapped(word) && /[a-z][\d@$]+[a-z]/i.test(word));
  if (new Set(inside.filter((word) => /[g-z]/i.test(word) && word.length > 3)).size < 2)
    return text;
  const plain = (word: string): string =>
    word.replace(/[\d@$]/g, (sign) => swapped.letters.charAt(swapped.signs.indexOf(sign)));
  // Product codes such as `m5d` and `c5n` spell nothing.
  const spelt = words.filter(
    (word) => isSwapped(word) && phraseIndex().knows(plain(word).toLowerCase().replace(/\W$/, '')),
  );
  if (new Set(spelt).size < 2) return text;
  return words.map((word) => (isSwapped(word) ? plain(word) : word)).join(' ');
}
