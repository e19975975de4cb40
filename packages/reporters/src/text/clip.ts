/** The text, or its start and an ellipsis, in at most this many characters. */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, Math.max(0, most - 1)).replace(/[\uD800-\uDBFF ]$/, '')}…`;
}
