import { inert } from '../text/inert';

/** GitHub's parser takes no longer run of backticks for a delimiter, so these are broken up. */
const tooManyTicks = /`{20}(?=`)/g;

/** A word in which Markdown and GitHub find no syntax, link, mention, reference or emoji. */
const plainWord = /^\(?["']?(?:\p{L}+(?:['-]\p{L}+)*|\d{1,6}(?:[.,]\d{1,3})*%?)["']?\)?[.,;:?]?$/u;
const listMarker = /^\d+[.)]$/;
const commitHash = /[0-9a-f]{7}/i;

/**
 * Text for a sentence or a table cell. Escapes do not stop GitHub from linking a mention or an
 * address, and only code does, so every word that is not plainly harmless becomes code.
 */
export function prose(text: string): string {
  return inert(text).replace(/[^ ]+/g, (word, offset: number) => {
    if (offset === 0 && listMarker.test(word)) return code(word);
    if (word.length < 50 && plainWord.test(word) && !commitHash.test(word)) return word;
    const end = /.[.,;]$/.test(word) ? -1 : word.length;
    return code(word.slice(0, end)) + word.slice(end);
  });
}

/** Inline code. Parsers disagree on pipes in a table's code, so those stand outside it. */
export function code(text: string): string {
  return inert(text)
    .replace(tooManyTicks, '$& ')
    .split('|')
    .map((part) => {
      const ticks = '`'.repeat(longestTicks(part) + 1);
      const padding = ticks.length > 1 ? ' ' : '';
      return part && `${ticks}${padding}${part}${padding}${ticks}`;
    })
    .join('&#124;');
}

/** A code block that its text cannot close. */
export function fenced(text: string, language: string): string {
  const body = text.replace(tooManyTicks, '$& ');
  const fence = '`'.repeat(Math.max(3, longestTicks(body) + 1));
  return `${fence}${language}\n${body}\n${fence}`;
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
