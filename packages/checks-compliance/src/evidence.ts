import { stringifyJson } from '@mcpward/model';

const longestExcerpt = 400;

/** The start of a text or of a JSON value, short enough for a report. */
export function excerpt(value: unknown): string {
  const text = typeof value === 'string' ? value : stringifyJson(value ?? null);
  if (text.length <= longestExcerpt) return text;
  // The cut falls between words, so that a secret stays whole and can be masked.
  const start = text.slice(0, longestExcerpt);
  const end = Math.max(...[' ', '\n', '"'].map((separator) => start.lastIndexOf(separator)), 0);
  return `${start.slice(0, end)}…`;
}
