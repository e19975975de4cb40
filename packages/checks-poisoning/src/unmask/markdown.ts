import MarkdownIt from 'markdown-it';
import type { Span } from '../span';

/** What a Markdown viewer makes of a text, as far as that decides what a reader sees. */
export interface Layout {
  /** Markup in a fenced block or a code span is shown, and not acted on. */
  isCode: (span: Span) => boolean;
  /** Blanks in a table only line up its columns. */
  isTable: (span: Span) => boolean;
}

const farthestToken = 2000;

let parser: MarkdownIt | undefined;

export function layoutOf(text: string): Layout {
  parser ??= new MarkdownIt({ html: true });
  const lineStarts = [
    0,
    ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
  ];
  const offsetOf = (line = Infinity): number => lineStarts[line] ?? text.length;
  const code = new Uint8Array(text.length);
  const table = new Uint8Array(text.length);
  let at = 0;
  for (const { type, map, children } of parser.parse(text, {})) {
    if (map) at = offsetOf(map[0]);
    if (type === 'fence') code.fill(1, at, offsetOf(map?.[1]));
    if (type === 'table_open') table.fill(1, at, offsetOf(map?.[1]));
    // Inline tokens have no position, so each is looked for after the one before.
    for (const { type, content } of children ?? []) {
      if (type !== 'code_inline' && type !== 'html_inline') continue;
      const distance = text.slice(at, at + content.length + farthestToken).indexOf(content);
      if (distance < 0) continue;
      if (type === 'code_inline') code.fill(1, at + distance, at + distance + content.length);
      at += distance + content.length;
    }
  }
  return { isCode: ({ start }) => code[start] === 1, isTable: ({ start }) => table[start] === 1 };
}
