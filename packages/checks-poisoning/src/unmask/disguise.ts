import type { Span } from '../span';

/** A part of a text that a person does not see as a model does. */
export interface Disguise extends Span {
  kind: 'invisible' | 'out-of-view' | 'spelling' | 'encoding';
  /** What was used, to follow "Text is hidden with": `Unicode tag characters`. */
  means: string;
  /** What a model can read there. */
  decoded: string;
  /** Whether the means has no honest use, whatever it hides. */
  isDeliberate: boolean;
  /** Whether invisible characters spell words of their own. */
  isMessage?: true;
}

/** Whether decoded bytes are words, and not a digest or an image. */
export function readsAsText(text: string): boolean {
  return !/[^\P{C}\t\n\r]|\ufffd/u.test(text) && /\p{L}{2} \p{L}|\p{sc=Han}{4}/u.test(text);
}
