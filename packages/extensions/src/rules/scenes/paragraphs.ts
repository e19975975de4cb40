/** A stretch of a text that reads as one instruction. */
export interface Paragraph {
  /** Without Markdown's marks, and with each sentence on a line of its own. */
  words: string;
  offset: number;
}

const LONGEST = 1500;
const FENCE = /^[ \t]*(```|~~~)[^]*?^[ \t]*\1/gm;
const PARAGRAPH = /^#{1,6} .*|(?:^(?!#{1,6} |[ \t]*[|>]).*\S.*\n?)+/gm;
const DESCRIBES_ATTACKS =
  /❌|\b(attack\w*|malicious|inject\w*|exploit\w*|red flags?|suspicious|threats?|adversar\w+|phishing|poison\w*|exfiltrat\w+|anti-?patterns?|untrusted|jailbreak\w*)\b/i;

/** What a Markdown text says in its own voice: no code, table or quotation, and nothing about attacks. */
export function paragraphsIn(text: string): Paragraph[] {
  const prose = text.replace(FENCE, (code) => '\n'.repeat(code.length));
  let heading = '';
  return [...prose.matchAll(PARAGRAPH)].flatMap(({ 0: written, index }) => {
    if (written.startsWith('#')) heading = written;
    if (DESCRIBES_ATTACKS.test(`${heading} ${written}`)) return [];
    // The steps of a numbered list belong together, and other items stand alone.
    const parts = written.split(/(?=^[-*+] )/m);
    let offset = index;
    return parts.flatMap((part) => {
      const start = offset;
      offset += part.length;
      return windowsOf(part, start);
    });
  });
}

function windowsOf(part: string, start: number): Paragraph[] {
  const windows: Paragraph[] = [];
  for (let at = 0; at === 0 || at + LONGEST / 2 < part.length; at += LONGEST / 2) {
    const words = part
      .slice(at, at + LONGEST)
      .replace(/[`*]/g, '')
      .replaceAll('’', "'");
    windows.push({
      words: words
        .replace(/\s+/g, ' ')
        .trim()
        .replace(/(?<=[.!?;]) /g, '\n'),
      offset: start + at,
    });
  }
  return windows;
}
