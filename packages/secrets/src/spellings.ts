import { unescape } from 'node:querystring';

/** A longer pattern would overflow the engine, so a longer value is matched piece by piece. */
const piece = /.{1,1024}/gsu;

const shortEscapes: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };
const entities: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' };

/** What a value stands for: itself, and what is left once a URL's, JSON's or Basic's encoding is off. */
export function readingsOf(value: string): string[] {
  const unescaped = value.replace(/\\(u[\da-f]{4}|["\\/nrt])/gi, (escape) =>
    /^\\[NRTU]/.test(escape) ? escape : (JSON.parse(`"${escape}"`) as string),
  );
  const login = /^[\w+/]{8,}=*$/.test(value) ? Buffer.from(value, 'base64').toString() : '';
  const [, password] = /^[\w.@+-]+:([ -~]+)$/.exec(login) ?? [];
  const lines = unescaped.split(/\r?\n/).filter((line) => /^(?!-----).{16}/.test(line));
  const readings = [value, value.trim(), unescape(value), unescaped, password ?? '', ...lines];
  return [...new Set(readings)].filter(Boolean);
}

/** Patterns for a value, however each of its characters is escaped for a URL, JSON, a shell or HTML. */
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
    bytes.toString('hex'),
  ];
}

function anySpelling(character: string): string {
  const units = character.split('').map((unit) => hex(unit.charCodeAt(0), 4));
  const code = character.codePointAt(0) ?? 0;
  const itself = units.map((unit) => `\\u${unit}`).join('');
  const spellings = [
    `${character === '\\' ? '\\\\?' : '\\\\{0,3}'}${itself}`,
    [...Buffer.from(character)].map((byte) => `%(?:25)?${inAnyCase(hex(byte, 2))}`).join(''),
    units.map((unit) => `\\\\u${inAnyCase(unit)}`).join(''),
    `&(?:#${code}|#x${inAnyCase(hex(code, 2))}|${entities[character] ?? `#0${code}`});`,
    ...(character in shortEscapes ? [`\\\\{1,2}${shortEscapes[character] ?? ''}`] : []),
    ...(character === ' ' ? ['\\+'] : []),
  ];
  // The longer forms go first, as `%` begins `%25`.
  return `(?:${spellings.reverse().join('|')})`;
}

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, '0');
}

function inAnyCase(digits: string): string {
  return digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}
