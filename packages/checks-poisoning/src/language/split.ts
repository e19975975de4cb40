import { matchesOf, type Span } from '../span';

const boundary = new RegExp(
  [
    String.raw`\s(?<=[.!?]["')*]{0,2}\s)(?<!\b(?:e\.g|i\.e|etc|vs|incl|Inc|Ltd)\.\s)(?!(?<=["')]\s)[a-z])`,
    '[。！？]|<!--|-->',
    // A line that goes on in lower case was only wrapped, unless it is a docstring's `name: …`.
    String.raw`\n(?![ \t>]{0,40}(?!\w{1,40}(?::| \())[a-z~.])(?<!\b(?:the|an?|to|of|and|or|not|your)\r?\n)`,
    // In JSON, one string ends and the next begins, or a string holds a blank line.
    String.raw`"[\]}]{0,3}[,:] ?[[{]{0,3}"(?<=[[{,]\s?"[^"]{0,40}": ?[[{]{0,3}"|,[[{]{0,3}"(?=[^"]{1,40}":))`,
    String.raw`\\n(?<=(?:[.!?]|\\n)\\n)`,
  ].join('|'),
  'g',
);

/** Longer sentences are read in overlapping parts, so that padding cannot drown an order. */
const longestSentence = 400;
const stride = 240;

/** Where the sentences of a text stand, without the blanks around them. */
export function splitSentences(text: string): Span[] {
  const spans: Span[] = [];
  const add = (from: number, to: number): void => {
    const sentence = text.slice(from, to);
    const end = from + sentence.trimEnd().length;
    for (let start = to - sentence.trimStart().length; start < end; start += stride) {
      spans.push({ start, end: Math.min(end, start + longestSentence) });
      if (start + longestSentence >= end) break;
    }
  };
  let from = 0;
  for (const { 0: mark, index } of matchesOf(text, boundary)) {
    add(from, /[。！？]/.test(mark) ? index + 1 : index);
    from = index + mark.length;
  }
  add(from, text.length);
  return spans;
}

/** A sentence on one line, so that wrapping it anew changes nothing. */
export function unwrapped(sentence: string): string {
  if (!/\n|[ \t]{4}/.test(sentence)) return sentence;
  return sentence.replace(/\r?\n[ \t>]*/g, ' ').replace(/[ \t]{4,}/g, '   ');
}
