// Tag characters mirror ASCII and are drawn as nothing, so a model reads what a person cannot see.
// Their one honest use is the flag of a region, such as Scotland's.

const firstTag = 0xe0000;
/** The first half of each tag character in UTF-16, which is quick to look for. */
const leadSurrogate = '\udb40';
/** A lone half goes too, or removing what follows it could complete a new tag. */
const flagOrTags =
  /\u{1F3F4}([\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{3,5})\u{E007F}|[\u{E0000}-\u{E007F}\udb40]{1,4096}/gu;
const piecesAtOnce = 4096;

let countries: Intl.DisplayNames | undefined;

/** `replace` is given each hidden run, and says what stands in its place. */
export function replaceHiddenText(text: string, replace: (tags: string) => string): string {
  if (!text.includes(leadSurrogate)) return text;
  // `text.replace` would hold every match at once, which for millions of them takes gigabytes.
  let done = '';
  let pieces: string[] = [];
  let copied = 0;
  for (const { 0: match, 1: region, index } of text.matchAll(flagOrTags)) {
    if (region !== undefined && isRegion(decodeTags(region))) continue;
    const replacement = region === undefined ? replace(match) : `\u{1F3F4}${replace(region)}`;
    pieces.push(text.slice(copied, index), replacement);
    copied = index + match.length;
    if (pieces.length > piecesAtOnce) [done, pieces] = [done + pieces.join(''), []];
  }
  return done + pieces.join('') + text.slice(copied);
}

/** A hidden run as a model would read it. */
export function decodeTags(tags: string): string {
  const codes = Array.from(tags, (tag) => (tag.codePointAt(0) ?? 0) - firstTag);
  return String.fromCharCode(...codes.filter((code) => code >= 0x20 && code < 0x7f));
}

/** An ISO 3166-2 code starts with its country's. */
function isRegion(code: string): boolean {
  countries ??= new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  return /^[a-z]{2}/.test(code) && countries.of(code.slice(0, 2).toUpperCase()) !== undefined;
}
