import { derived, from, isKnown, UNKNOWN, type Value } from './value';

export type Encoding = 'base64' | 'hex' | 'rot13' | 'reversed' | 'other';

const decoders: Record<Encoding, (text: string) => string> = {
  base64: (text) => Buffer.from(text, 'base64').toString(),
  hex: (text) => Buffer.from(text.replace(/\s/g, ''), 'hex').toString(),
  rot13: (text) =>
    text.replace(/[a-z]/gi, (letter) =>
      String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13)),
    ),
  reversed: (text) => Array.from(text.trim()).reverse().join(''),
  other: () => UNKNOWN,
};

/** Marks text as having been hidden from a reader. */
export const revealed = (text: string, ...inputs: Value[]): Value =>
  derived([...inputs, from('decoded', text)], text);

export function decode(input: Value, encoding: Encoding): Value {
  const text = isKnown(input) ? decoders[encoding](input.text) : UNKNOWN;
  return revealed(text.includes('\uFFFD') ? UNKNOWN : text, input);
}

export const characters = (codes: readonly Value[]): Value =>
  revealed(
    codes.map(({ text }) => (Number(text) > 0 ? String.fromCharCode(+text) : UNKNOWN)).join(''),
    derived(codes),
  );

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(0?[0-7]{3})|([^]))/gi;
const CONTROLS: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

/** Reads the backslash escapes that Python, JavaScript and `printf` share. */
export const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_all, hex?: string, wide?: string, octal?: string, other?: string) =>
    other === undefined
      ? String.fromCharCode(octal ? parseInt(octal, 8) : parseInt(hex ?? wide ?? '', 16))
      : (CONTROLS[other] ?? other),
  );

/** Whether plain letters are written as numbers, which only serves to hide them. */
export const spellsInEscapes = (text: string): boolean =>
  /(\\(x[67][\da-f]|u00[67][\da-f]|0?1[4-7][0-7])){3}/i.test(text);
