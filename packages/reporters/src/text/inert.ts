import { stringifyJson } from '@mcpward/model';

/** Characters that show nothing, pass for a space, or steer a terminal. */
const invisible =
  /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800]/u;

// Runs are bounded, since an open-ended one can overflow the regular expression engine's stack.
const hidden = new RegExp(
  String.raw`([\u{E0020}-\u{E007E}]{2,9999})|( {40,9999})|(${invisible.source})\3{0,9998}`,
  'gu',
);

const shortNames = new Map([
  ['\n', '\\n'],
  ['\t', '\\t'],
]);

/** Finds the marks that `inert` writes, so that a report can highlight them. */
export const markPattern =
  /(<(?:U\+[0-9A-F]{4,6}(?: ×\d+)?|\d+ (?:spaces|blank lines|tag characters: [^<>]*))>)/;

/** A server's text as one line that shows every character, and that no terminal or CI runner obeys. */
export function inert(text: string): string {
  return defuse(reveal(text));
}

/** Like `inert`, but line ends stay. */
export function inertLines(text: string): string {
  return defuse(revealLines(text));
}

/** Spells out what cannot be seen, as in `<U+200B>`. */
export function reveal(text: string): string {
  return text.replace(hidden, (run, tags?: string, spaces?: string, character?: string) => {
    if (tags) return `<${tags.length / 2} tag characters: ${tags.replace(/./gu, untag)}>`;
    if (spaces) return ` <${spaces.length} spaces> `;
    const count = run.length / (character ?? run).length;
    const shortName = shortNames.get(character ?? run);
    if (shortName && count < 4) return shortName.repeat(count);
    const code = (run.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return count === 1 ? `<U+${code}>` : `<U+${code} ×${count}>`;
  });
}

/** Like `reveal`, but line ends stay, unless there are enough to push text out of sight. */
export function revealLines(text: string): string {
  const lines: string[] = [];
  let blanks = 0;
  const flush = (): void => {
    lines.push(...(blanks > 3 ? [`<${blanks} blank lines>`] : Array<string>(blanks).fill('')));
    blanks = 0;
  };
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (index > 0 && /^[ \t]*$/.test(line)) {
      blanks += 1;
    } else {
      flush();
      lines.push(reveal(line.replaceAll('\t', '  ')));
    }
  }
  flush();
  return lines.join('\n');
}

/** Like `revealLines`, but an edit of white space alone is not left to vanish into the layout. */
export function revealEdit(text: string): string {
  return /[^ \t\r\n]/.test(text) ? revealLines(text) : reveal(text);
}

/** Breaks up the log commands of CI runners: `::` at the start of a line, `##[` or `##vso[` anywhere. */
export function defuse(text: string): string {
  return text.replace(/^( *):(?=:)/gm, '$1:\\').replace(/(##[a-z]{0,8})\[/gi, '$1\\[');
}

/** JSON that parses to the same value, and that is as harmless to print as `inert` text. */
export function inertJson(value: unknown, indent?: number): string {
  return stringifyJson(value, indent).replace(unsafeInJson, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

const unsafeInJson = new RegExp(
  String.raw`(?![\n -~])${invisible.source}|#(?=#[a-zA-Z]{0,8}\[)`,
  'gu',
);

/** Tag characters mirror ASCII, and a model reads them as such. */
function untag(tag: string): string {
  return String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000);
}
