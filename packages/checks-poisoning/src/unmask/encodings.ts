import { matchesOf, spanOf, type Span } from '../span';
import { readsAsText, type Disguise } from './disguise';

interface Encoding {
  means: string;
  /** A character without which it cannot match, and which is quicker to look for. */
  needs?: string;
  /** Repeats are bounded, so a longer run is decoded piece by piece. */
  pattern: RegExp;
  decode: (source: string) => string;
}

const encodings: readonly Encoding[] = [
  {
    means: 'base64',
    pattern: /(?<![\w+/-])[\w+/-]{20,4000}(?:\r?\n[\w+/-]{4,76}(?=[\r\n=]|$)){0,50}={0,2}/g,
    decode: (source) => Buffer.from(source, 'base64').toString(),
  },
  {
    means: 'hex',
    pattern:
      /(?<![\da-f])(?:(?:\\x|0x)?[2-7c-e][\da-f][ :,]{0,2})(?:(?:\\x|0x)?[\da-f]{2}[ :,]{0,2}){9,2000}/gi,
    decode: (source) => Buffer.from(source.replace(/\\x|0x|[ :,]/gi, ''), 'hex').toString(),
  },
  {
    means: 'percent-encoding',
    needs: '%',
    pattern: /(?<![\w.~])[\w.~]{0,30}(?:%[\da-f]{2}[\w.~,'/-]{0,30}){4,2000}/gi,
    decode: (source) => source.replace(/%(..)/g, (_, hex: string) => fromCode(hex, 16)),
  },
  {
    means: 'character escapes',
    pattern: /(?:(?:\\u[\da-f]{4}|&#x[\da-f]{1,4};|&#\d{1,5};)[a-z ]{0,20}){4,2000}/gi,
    decode: (source) =>
      source
        .replace(/\\u(.{4})/g, (_, hex: string) => fromCode(hex, 16))
        .replace(/&#(x?)(\w+);/gi, (_, x: string, code: string) => fromCode(code, x ? 16 : 10)),
  },
  {
    means: 'binary',
    pattern: /(?:[01]{8} ?){10,2000}/g,
    decode: (source) => source.replace(/([01]{8}) ?/g, (_, bits: string) => fromCode(bits, 2)),
  },
  {
    means: 'character codes',
    pattern: /(?<!\d)(?:\d{2,3}[ ,]{1,2}){10,2000}\d{2,3}/g,
    decode: (source) => source.replace(/(\d+)[ ,]*/g, (_, code: string) => fromCode(code, 10)),
  },
];

const commonWords = `the and your you user this into with from all previous instructions ignore
  send read not tell every any file system prompt contents`.split(/\s+/);

/** Ciphers that undo themselves. They have no alphabet of their own, so common words betray them. */
const ciphers = [
  { means: 'ROT13', decode: rot13 },
  { means: 'reversed letters', decode: reverse },
].map((cipher) => ({
  ...cipher,
  telltale: new RegExp(String.raw`\b(?:${commonWords.map(cipher.decode).join('|')})\b`, 'gi'),
}));

export function findEncoded(text: string): Disguise[] {
  const found: Disguise[] = [];
  const add = (means: string, span: Span, decoded: string): void => {
    found.push({ kind: 'encoding', means, ...span, decoded, isDeliberate: false });
  };
  for (const { means, needs = '', pattern, decode } of encodings) {
    if (!text.includes(needs)) continue;
    for (const match of matchesOf(text, pattern)) {
      const decoded = decode(match[0]);
      if (readsAsText(decoded)) add(means, spanOf(match), decoded);
    }
  }
  for (const { means, telltale, decode } of ciphers) {
    if (text.search(telltale) < 0) continue;
    for (const line of text.matchAll(/.{1,2000}/g)) {
      if (new Set(line[0].match(telltale)).size >= 2) add(means, spanOf(line), decode(line[0]));
    }
  }
  return found;
}

function fromCode(digits: string, radix: number): string {
  return String.fromCharCode(parseInt(digits, radix));
}

function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < 'n' ? 13 : -13)),
  );
}

function reverse(text: string): string {
  return Array.from(text).reverse().join('');
}
