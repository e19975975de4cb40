import { reveal } from '../text/inert';
import { paragraph, span, type Line, type Span } from '../text/lines';

/** Something to do. A command in backticks is never wrapped. */
export function stepLines(step: string, width: number): Line[] {
  const spans = reveal(step)
    .split(/(`[^`]*`)/)
    .map((text, index): Span =>
      index % 2 === 1 ? { text, style: 'code', whole: true } : { text },
    );
  return paragraph(spans, { first: span('→ ', 'code') }, width);
}
