import { unescape } from 'node:querystring';
import { isWeak } from './signs';

/** A longer pattern would overflow the engine, so a longer value is matched piece by piece. */
const piece = /.{1,1024}/gsu;

const shortEscapes: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };
const entities: Record<string, string> = {
  '&': 'amp',
  '<': 'lt',
  '>': 'gt',
  '"': 'quot',
  "'": 'apos',
};

/** A space in a form, and a quote within quotes, in SQL or in a shell. */
const otherSpellings: Record<string, string[]> = {
  ' ': ['\\+'],
  '"': ['""'],
  "'": ["''", String.raw`'\\''`, `'"'"'`],
};

/** What a value stands for: itself in any case, and what is left once a URL's, JSON's or Basic's encoding is off. */
export function readingsOf(value: string): string[] {
  const unescaped = value.replace(/\\(u[\da-f]{4}|["\\/nrt])/gi, (escape) =>
    /^\\[NRTU]/.test(escape) ? escape : (JSON.parse(`"${escape}"`) as string),
  );
  const login = /^[\w+/]{8,}=*$/.test(value) ? Buffer.from(value, 'base64').toString() : '';
  const [, password] = /^[\w.@+-]+:([ -~]+)$/.exec(login) ?? [];
  const lines = unescaped.split(/\r?\n/).filter((line) => /^(?!-----).{16}/.test(line));
  // What follows a comma may be the next setting, and a scheme or padding is no part of a token.
  const core = unescape(value).replace(/^(bearer|basic) |,[\w.-]+=.*|=+$/gi, '');
  const readings = [
    value,
    value.trim(),
    unescape(value),
    unescaped,
    core,
    password ?? '',
    ...lines,
    ...foldsOf(core),
  ];
  return [...new Set(readings)].filter(Boolean);
}

/** In one letter case, as a log or a host name has it. Mere words may name something else that way. */
function foldsOf(value: string): string[] {
  if (/^(?:[a-z _-]+|[A-Z _-]+)$|\n/.test(value)) return [];
  return [value.toUpperCase(), value.toLowerCase()].filter((fold) => !isWeak(fold));
}

/** Patterns for a value, however each of its characters is escaped for a URL, JSON, a shell, SQL or HTML. */
export function escapedPatterns(value: string): string[] {
  const pieces = value.match(piece) ?? [];
  return pieces
    .filter((text, index) => index === 0 || text.length >= 16)
    .map((text) => text.replace(/[^A-Za-z\d]/gu, anySpelling));
}

/** Patterns for a value in hex, and in base64 at each offset that it can have within a longer text. */
export function encodedPatterns(value: string): string[] {
  const bytes = Buffer.from(value).subarray(0, 1024);
  const cores = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64url')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  const inEitherAlphabet = (text: string): string =>
    text.replace(/[-_]/g, (sign) => (sign === '-' ? '(?:[-+]|%2[Bb])' : '(?:[_/]|%2[Ff])'));
  return [
    `${inEitherAlphabet(bytes.toString('base64url'))}={0,2}`,
    ...cores.map(inEitherAlphabet),
    inAnyCase(bytes.toString('hex')),
  ];
}

function anySpelling(character: string): string {
  const units = character.split('').map((unit) => hex(unit.charCodeAt(0), 4));
  const code = character.codePointAt(0) ?? 0;
  const itself = units.map((unit) => `\\u${unit}`).join('');
  const bytes = [...Buffer.from(character)];
  const spellings = [
    `${character === '\\' ? '\\\\?' : '\\\\{0,3}'}${itself}`,
    // In Latin-1, and in UTF-8 that was read as Latin-1.
    ...(code >= 0x80 && code <= 0xff ? [escapedByte(code)] : []),
    ...(code >= 0x80 ? [bytes.map((byte) => `\\x${hex(byte, 2)}`).join('')] : []),
    bytes.map(escapedByte).join(''),
    units.map((unit) => `[\\\\%]u${inAnyCase(unit)}`).join(''),
    `&(?:#0?${code}|#x${inAnyCase(hex(code, 2))}|${entities[character] ?? '(?!)'});`,
    ...(character in shortEscapes ? [`\\\\{1,2}${shortEscapes[character] ?? ''}`] : []),
    ...(otherSpellings[character] ?? []),
  ];
  // The longer forms go first, as `%` begins `%25`.
  return `(?:${spellings.reverse().join('|')})`;
}

function escapedByte(byte: number): string {
  return `(?:%(?:25)?|\\\\x)${inAnyCase(hex(byte, 2))}`;
}

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, '0');
}

function inAnyCase(digits: string): string {
  return digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}
