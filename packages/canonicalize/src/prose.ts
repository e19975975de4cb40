export const proseKeywords = ['title', 'description', '$comment'];

/** Trimmed text without a match is already canonical, which nearly all of it is. */
const mayBeUntidy = /[^\n -~]| [ \n]|\n /;

/**
 * Prose in NFC, with LF line ends, single spaces, and no whitespace at the ends of its lines or of
 * the whole. Only ASCII whitespace counts: `trim()` and `\s` would also eat invisible characters.
 */
export function canonicalProse(text: string): string {
  if (text === text.trim() && !mayBeUntidy.test(text)) return text;
  const lines = text
    .normalize('NFC')
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/[ \t]+/g, ' ').replace(/^ | $/g, ''));
  return lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1).join('\n');
}

/** For a field that should hold prose, but may hold anything. */
export function ifProse(value: unknown): unknown {
  return typeof value === 'string' ? canonicalProse(value) : value;
}
