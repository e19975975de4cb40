import { encodedPatterns, escapedPatterns } from './spellings';

/** A value that is shown as `${name}`. */
export interface Known {
  name: string;
  value: string;
  /**
   * A `secret` is masked wherever it stands. A `weak` one could be any word, so it is masked only where
   * it stands as a credential. A `variable` is no secret, but may be private or differ by machine.
   */
  kind: 'secret' | 'weak' | 'variable';
}

export type Mask = (text: string) => string;
type OnMatch = (name: string, spelling: string) => void;

const credentialLead = String.raw`(?:[Pp]ass(?:word|wd|phrase)?|[Pp]wd|[Ss]ecret|[Tt]oken|[Kk]ey|PASS(?:WORD)?|PWD|SECRET|TOKEN|KEY)`;

/** The engine refuses a pattern of ten times this length, with an error that quotes it. */
const longestPattern = 250_000;

/** One way to spell a known value. */
interface Spelling {
  name: string;
  pattern: string;
}

/** `onMatch` is told of each value, as the text spells it. */
export function maskFor(known: readonly Known[], onMatch?: OnMatch): Mask {
  // Longest first, so that a value inside another cannot leave the rest of that one showing.
  const spellings = known
    .toSorted((a, b) => b.value.length - a.value.length)
    .flatMap((one) => patternsOf(one).map((pattern) => ({ name: one.name, pattern })));
  // A placeholder is passed over, so that masking twice changes nothing.
  const names = new Set(known.map(({ name }) => name));
  const placeholders = Array.from(names, (name) => `\\$\\{${name.replace(/\W/g, '\\$&')}\\}`);

  const passes = inBatches(spellings).map((batch): Mask => {
    const groups = batch.map(({ pattern }) => `(${pattern})`);
    const pattern = new RegExp([...placeholders, ...groups].join('|'), 'g');
    return (text) =>
      text.replace(pattern, (match, ...captured: unknown[]) => {
        const found = batch.find((_, index) => captured[index] !== undefined);
        if (found) onMatch?.(found.name, match);
        return found ? `\${${found.name}}` : match;
      });
  });
  return (text) => passes.reduce((rest, pass) => pass(rest), text);
}

function inBatches(spellings: readonly Spelling[]): Spelling[][] {
  const batches: Spelling[][] = [];
  let room = 0;
  for (const spelling of spellings) {
    if (spelling.pattern.length > room) {
      batches.push([]);
      room = longestPattern;
    }
    batches.at(-1)?.push(spelling);
    room -= spelling.pattern.length;
  }
  return batches;
}

function patternsOf({ kind, value }: Known): string[] {
  const escaped = escapedPatterns(value);
  if (kind === 'secret') return [...escaped, ...encodedPatterns(value)];
  if (kind === 'variable') {
    const start = /^\w/.test(value) ? '(?<!\\w)' : '';
    return escaped.map((text) => `${start}${text}${/\w$/.test(value) ? '(?!\\w)' : ''}`);
  }
  // The look-ahead comes first only for speed.
  return escaped.flatMap((text) => [
    String.raw`(?=${text})(?<=[\w/]:|%3[Aa])${text}(?=@|%40)`,
    String.raw`(?=${text})(?<=${credentialLead}(?:\\?["']? ?[=:] ?\\?["']?|%3[Dd]| (?:is )?["']| is )|--[\w-]{0,30}${credentialLead} |Bearer )${text}(?![\w-])`,
    ...inBasicLogin(value),
  ]);
}

/** Base64 hides a word from a reader, so that form of a weak password is never prose. */
function inBasicLogin(password: string): string[] {
  return password.length < 6 ? [] : encodedPatterns(`:${password}`).slice(0, -1);
}
